/** What stands at the top of the scripts that Ember writes into its home. */

export const NOTICE = "Ember rewrites this file whenever its host starts.";

/** Windows PowerShell reads a script without this mark in the system's legacy code page. */
export const BYTE_ORDER_MARK = "\uFEFF";
