# Ember's integration for fish, which reads it after the user's own files.
# docs/shells.md says what it reports.

set -g __ember_home $EMBER_SHELL_HOME
set -g __ember_programs (string split -n ' ' -- $EMBER_SHELL_PROGRAMS)
set -l marks $EMBER_SHELL_MARKS
for name in (set --names | string match 'EMBER_SHELL_*')
    set -e $name
end

# Keeps Ember's folders first on PATH, and gives an agent its shim as soon as it is installed.
function __ember_keep_path --on-event fish_prompt
    set -l shims $__ember_home/attach/bin
    set -l own $shims $__ember_home/bin

    if test "$PATH[1..2]" != "$own"
        set -l others
        for folder in $PATH
            contains -- $folder $own; or set -a others $folder
        end
        set -gx PATH $own $others
    end

    for program in $__ember_programs
        if not test -e $shims/$program; and command -q $program; and command -q ln
            command ln -s ../shims/$program $shims/$program 2>/dev/null
        end
    end
end

# From version 4, fish marks its prompts and commands itself.
if test -n "$marks"; and string match -q '3.*' -- $version
    function __ember_mark_prompt --on-event fish_prompt
        printf '\e]7;file://%s\a\e]133;A\a' (string escape --style=url -- $PWD)
    end

    function __ember_mark_output --on-event fish_preexec
        printf '\e]133;C\a'
    end

    function __ember_mark_finished --on-event fish_postexec
        printf '\e]133;D;%s\a' $status
    end

    # Wrapped only once: a virtual environment wraps this in turn, and a second round would loop.
    if functions -q fish_prompt
        functions --copy fish_prompt __ember_users_prompt
        function fish_prompt
            set -l lines (__ember_users_prompt)
            string join \n -- $lines[1..-2] "$lines[-1]"\e']133;B'\a
        end
    end
else if test -n "$marks"
    function __ember_report_folder --on-event fish_prompt
        printf '\e]7;file://%s\a' (string escape --style=url -- $PWD)
    end
end
