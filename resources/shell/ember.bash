# Ember's integration for bash 3.2 and later. bash reads this file in place of the user's own, so
# it runs those first. docs/shells.md says what it reports.

__ember_home=$EMBER_SHELL_HOME
__ember_programs=$EMBER_SHELL_PROGRAMS
__ember_marks=${EMBER_SHELL_MARKS-}
__ember_login=${EMBER_SHELL_LOGIN-}

# A login shell takes no --rcfile. It was started in POSIX mode, where it reads $ENV instead.
if [[ $__ember_login == posix ]]; then
  set +o posix
  shopt -u inherit_errexit 2>/dev/null
  if [[ ${HISTFILE-} == ~/.sh_history ]]; then HISTFILE=~/.bash_history; fi
  if [[ -n ${EMBER_SHELL_ENV+set} ]]; then ENV=$EMBER_SHELL_ENV; else unset ENV; fi
fi
unset "${!EMBER_SHELL_@}"

# Not in a function, where the user's `declare` would make locals.
if [[ -z $__ember_login ]]; then
  if [[ -r ~/.bashrc ]]; then . ~/.bashrc; fi
else
  if [[ -r /etc/profile ]]; then . /etc/profile; fi
  if [[ -r ~/.bash_profile ]]; then . ~/.bash_profile
  elif [[ -r ~/.bash_login ]]; then . ~/.bash_login
  elif [[ -r ~/.profile ]]; then . ~/.profile
  fi
fi

# The user's aliases would be expanded in the functions below.
__ember_aliases=
if builtin shopt -q expand_aliases; then __ember_aliases=1; fi
builtin shopt -u expand_aliases

if [[ ${OSTYPE-} == msys || ${OSTYPE-} == cygwin ]]; then __ember_home=$(cygpath -u "$__ember_home"); fi
__ember_version=$((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1]))
__ember_folder=
__ember_folder_url=
__ember_command_number=
__ember_ran=
__ember_at_prompt=
__ember_status=0

# Keeps Ember's folders first on PATH, and gives an agent its shim as soon as it is installed.
__ember_keep_path() {
  local shims=$__ember_home/attach/bin launchers=$__ember_home/bin
  local IFS=' ' rest=:${PATH-}: folder program

  if [[ $rest != ":$shims:$launchers:"* ]]; then
    for folder in "$shims" "$launchers"; do
      while [[ $rest == *":$folder:"* ]]; do rest=${rest%%":$folder:"*}:${rest#*":$folder:"}; done
    done
    PATH=$shims:$launchers${rest%:}
  fi

  for program in $__ember_programs; do
    if [[ ! -e $shims/$program ]] && type -P "$program" >/dev/null; then
      command -p ln -s "../shims/$program" "$shims/$program" 2>/dev/null
      hash -r 2>/dev/null
    fi
  done
  return 0
}

__ember_report_folder() {
  if [[ $PWD != "$__ember_folder" ]]; then
    local LC_ALL=C path=$PWD index character
    __ember_folder=$PWD
    __ember_folder_url=
    if [[ ${OSTYPE-} == msys || ${OSTYPE-} == cygwin ]]; then path=/$(cygpath -m "$PWD"); fi

    for ((index = 0; index < ${#path}; index++)); do
      character=${path:index:1}
      if [[ $character != [A-Za-z0-9/:._~-] ]]; then
        # Old versions take a byte past ASCII for a negative number.
        printf -v character %d "'$character"
        printf -v character %%%02X $((character & 255))
      fi
      __ember_folder_url+=$character
    done
  fi
  printf '\e]7;file://%s\a' "$__ember_folder_url"
}

__ember_mark_prompt() {
  local input='\[\e]133;B\a\]' output='\e]133;C\a' number='\#'

  if ((__ember_version >= 404)); then
    # The command number stands still for an empty line, a comment and Ctrl+C.
    number=${number@P}
    if [[ -n $__ember_command_number && $number != "$__ember_command_number" ]]; then __ember_ran=1; fi
    __ember_command_number=$number
    if [[ ${PS0-} != *"$output"* ]]; then PS0=${PS0-}$output; fi
  fi

  if [[ -n $__ember_ran ]]; then printf '\e]133;D;%s\a' "$1"; fi
  __ember_ran=
  __ember_report_folder
  printf '\e]133;A\a'
  if [[ ${PS1-} != *"$input"* ]]; then PS1=${PS1-}$input; fi
  __ember_at_prompt=1
}

# Runs after the user's own prompt commands, which may rewrite PS1 and PATH.
__ember_prompt() {
  local status=$?
  __ember_keep_path
  if [[ -n $__ember_marks ]]; then __ember_mark_prompt "${1-$status}"; fi
  return "$status"
}

__ember_keep_status() {
  __ember_status=$?
  __ember_at_prompt=
  return "$__ember_status"
}

# Stands in for PS0 before bash 4.4. It passes on $?, and its last argument passes on $_.
__ember_before_command() {
  local status=$?
  if [[ -n $__ember_at_prompt && -z ${COMP_LINE-} ]]; then
    __ember_at_prompt=
    __ember_ran=1
    printf '\e]133;C\a'
  fi
  return "$status"
}

__ember_add_prompt_command() {
  if ((__ember_version >= 501)); then
    # Each element of the array is given the command's own $? and PIPESTATUS. The first is left to
    # the user, because a plain assignment replaces it.
    PROMPT_COMMAND[0]=${PROMPT_COMMAND[0]-}
    PROMPT_COMMAND+=(__ember_prompt)
  else
    # Exported, it would name functions that a child shell does not have.
    export -n PROMPT_COMMAND
    PROMPT_COMMAND=$'__ember_keep_status\n'${PROMPT_COMMAND-}$'\n__ember_prompt "$__ember_status"'
  fi
}

# The user's DEBUG trap is not shown Ember's commands: a timer would take one for the user's next.
__ember_wrap_trap() {
  local action=${3-}
  if [[ -n $__ember_marks ]] && ((__ember_version < 404)); then
    action=$'__ember_before_command "$_"\n'$action
  fi
  __ember_trap=${action:+$'case $BASH_COMMAND in __ember_*) ;; *)\n'$action$'\n;; esac'}
}

if [[ -n ${bash_preexec_imported-}${__bp_imported-} ]]; then
  # bash-preexec must own both the trap and the end of PROMPT_COMMAND.
  precmd_functions+=(__ember_prompt)
  if [[ -n $__ember_marks ]] && ((__ember_version < 404)); then
    preexec_functions+=(__ember_before_command)
  fi
else
  __ember_add_prompt_command
  eval "__ember_wrap_trap $(trap -p DEBUG)"
  if [[ -n $__ember_trap ]]; then trap -- "$__ember_trap" DEBUG; fi
fi

if [[ -n $__ember_aliases ]]; then shopt -s expand_aliases; fi
unset -f __ember_add_prompt_command __ember_wrap_trap
unset __ember_aliases __ember_login __ember_trap
