# Ember's integration for zsh. ZDOTDIR points here for this one file, and is put back at once, so
# zsh goes on to read the user's other files itself. docs/shells.md says what it reports.

if [[ -n ${EMBER_SHELL_ZDOTDIR+set} ]]; then
  ZDOTDIR=$EMBER_SHELL_ZDOTDIR
else
  unset ZDOTDIR
fi

typeset -g __ember_home=$EMBER_SHELL_HOME __ember_marks=${EMBER_SHELL_MARKS-} __ember_ran=
typeset -g __ember_input=$'%{\e]133;B\a%}'
typeset -ga __ember_programs
__ember_programs=(${=EMBER_SHELL_PROGRAMS})
unset -m 'EMBER_SHELL_*'

# Keeps Ember's folders first on PATH, and gives an agent its shim as soon as it is installed.
__ember_keep_path() {
  emulate -L zsh
  local shims=$__ember_home/attach/bin launchers=$__ember_home/bin program folder

  if [[ $path[1] != "$shims" || $path[2] != "$launchers" ]]; then
    path=("$shims" "$launchers" "${(@)${(@)path:#$shims}:#$launchers}")
  fi

  for program in $__ember_programs; do
    [[ -e $shims/$program ]] && continue
    for folder in $path; do
      if [[ -x $folder/$program && ! -d $folder/$program ]]; then
        command -p ln -s ../shims/$program $shims/$program 2>/dev/null
        hash -r
        break
      fi
    done
  done
  return 0
}

__ember_report_folder() {
  emulate -L zsh -o extended_glob -o no_multibyte
  local MATCH MBEGIN MEND
  printf '\e]7;file://%s\a' "${PWD//(#m)[^A-Za-z0-9\/._~-]/%${(l:2::0:)$(([##16] #MATCH))}}"
}

__ember_prompt() {
  local code=$? has_percent=
  [[ -o prompt_percent ]] && has_percent=1
  emulate -L zsh

  # Other hooks may rewrite PS1 and PATH, so this one stays behind them.
  precmd_functions=(${precmd_functions:#__ember_prompt} __ember_prompt)
  __ember_keep_path
  [[ -n $__ember_marks ]] || return 0

  [[ -n $__ember_ran ]] && printf '\e]133;D;%s\a' $code
  __ember_ran=
  __ember_report_folder
  printf '\e]133;A\a'
  [[ -n $has_percent && $PS1 != *$__ember_input* ]] && PS1+=$__ember_input
  preexec_functions=(${preexec_functions:#__ember_before_command} __ember_before_command)
  return 0
}

__ember_before_command() {
  emulate -L zsh
  __ember_ran=1
  PS1=${PS1//$__ember_input}
  printf '\e]133;C\a'
}

# A scheduled command runs just before the first prompt, whatever the user's files do to the hooks.
if [[ -o interactive ]]; then
  if zmodload zsh/sched 2>/dev/null; then
    sched +0 __ember_prompt
  else
    precmd_functions+=(__ember_prompt)
  fi
fi

if [[ -r ${ZDOTDIR-$HOME}/.zshenv ]]; then
  source "${ZDOTDIR-$HOME}/.zshenv"
fi
