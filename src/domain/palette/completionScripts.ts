/**
 * Each script hands the line up to the cursor to `ember complete`, so a saved script never goes out of
 * date. The line travels in a variable, because Windows PowerShell mangles empty and quoted arguments.
 * The answer is a word, a tab and a description on each line, or one of the two marks.
 */

export const SHELLS = ["bash", "zsh", "fish", "powershell"] as const;
export type Shell = (typeof SHELLS)[number];

export const LINE_VARIABLE = "EMBER_COMPLETE";
export const PATH_MARKS = { file: ":file", folder: ":folder" } as const;

const BASH = `_ember() {
  local word detail line="\${COMP_LINE:0:COMP_POINT}" quote=""
  COMPREPLY=()
  case "\${line:\${#line}-\${#2}-1:1}" in \\' | \\") quote=open ;; esac
  while IFS=$'\\t' read -r word detail; do
    case "$word" in
      :file) compopt -o default 2>/dev/null ;;
      :folder) compopt -o dirnames 2>/dev/null ;;
      *)
        # Inside an open quote, a name that could end the quote or be expanded is left out.
        if [ -z "$quote" ]; then
          printf -v word %q "$word"
        elif [[ $word == *[\\'\\"\\$\\\`\\\\!]* ]]; then
          continue
        fi
        COMPREPLY+=("$word")
        ;;
    esac
  done < <(EMBER_COMPLETE="$line" command ember complete 2>/dev/null)
}
complete -F _ember ember`;

const ZSH = `#compdef ember
_ember() {
  local row word
  local -a described
  for row in \${(f)"$(EMBER_COMPLETE="\${words[1,CURRENT-1]} \${(q)\${(Q)PREFIX}}" command ember complete 2>/dev/null)"}; do
    case $row in
      :file) _files ;;
      :folder) _files -/ ;;
      *)
        word=\${\${row%%$'\\t'*}//\\\\/\\\\\\\\}
        described+=("\${word//:/\\\\:}:\${row#*$'\\t'}")
        ;;
    esac
  done
  (( $#described )) && _describe ember described -M 'm:{a-zA-Z}={A-Za-z}'
}
if [[ $funcstack[1] == _ember ]]; then
  _ember "$@"
else
  (( $+functions[compdef] )) || { autoload -Uz compinit && compinit -i }
  compdef _ember ember
fi`;

const FISH = `function __ember_complete
    set -lx EMBER_COMPLETE (commandline --current-process --cut-at-cursor | string collect)
    for row in (command ember complete 2>/dev/null)
        switch $row
            case :file
                __fish_complete_path (commandline --current-token)
            case :folder
                __fish_complete_directories (commandline --current-token)
            case '*'
                printf '%s\\n' $row
        end
    end
end
complete --command ember --no-files --arguments '(__ember_complete)'`;

const POWERSHELL = `Register-ArgumentCompleter -Native -CommandName ember -ScriptBlock {
  param($partial, $command, $cursor)
  $length = $cursor - $command.Extent.StartOffset
  $env:EMBER_COMPLETE = $command.Extent.Text.PadRight($length).Substring(0, $length)
  try { $rows = @(ember complete 2>$null) } finally { Remove-Item Env:EMBER_COMPLETE }
  # With no result, PowerShell completes paths by itself.
  foreach ($row in $rows -notmatch '^:(file|folder)$') {
    $word, $detail = $row -split "\`t", 2
    $quoted = $word
    if ($word -notmatch '^[\\w./:-]+$') {
      $quoted = "'" + [Management.Automation.Language.CodeGeneration]::EscapeSingleQuotedStringContent($word) + "'"
    }
    [Management.Automation.CompletionResult]::new($quoted, $word, 'ParameterValue', "$detail ")
  }
}`;

export const completionScripts: Readonly<Record<Shell, string>> = {
  bash: BASH,
  zsh: ZSH,
  fish: FISH,
  powershell: POWERSHELL,
};
