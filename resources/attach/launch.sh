# Starts an agent, attached to Ember if the host agrees, and as it was typed if not.
# Usage: sh launch.sh <attach folder> <agent id> <program> [arguments…]

ember_folder=$1 ember_agent=$2 ember_program=$3
shift 3

# The agent gets a PATH with no shims. So nothing that it starts comes back here, and neither does
# a wrapper of the user's that looks for the next program of its own name.
ember_rest=$PATH: ember_path= ember_found=
while [ -n "$ember_rest" ]; do
  ember_entry=${ember_rest%%:*} ember_rest=${ember_rest#*:}
  ember_file=${ember_entry:-.}/$ember_program
  if [ "$ember_entry" -ef "$ember_folder/bin" ]; then
    continue
  fi
  ember_path=$ember_path:$ember_entry
  if [ -z "$ember_found" ] && [ -f "$ember_file" ] && [ -x "$ember_file" ] &&
    ! [ "$ember_file" -ef "$ember_folder/shims/$ember_program" ]; then
    ember_found=$ember_file
  fi
done
PATH=${ember_path#:}

case $ember_program in */*) ember_found=$ember_program ;; esac
if [ -z "$ember_found" ]; then
  printf '%s: command not found\n' "$ember_program" >&2
  exit 127
fi

# Only an agent that draws on the pane itself is the pane's: not one in a pipe, inside another
# agent, or in a multiplexer, whose windows all inherit one pane's token.
if [ -t 1 ] && [ -n "${EMBER_BRIDGE_TOKEN-}" ] && [ -z "${EMBER_ATTACH_ID-}${TMUX-}${STY-}${ZELLIJ-}" ] &&
  ember_additions=$("$ember_folder/client" launch "$ember_agent" $$ "$@" </dev/null 2>/dev/null); then
  eval "$ember_additions"
fi

exec "$ember_found" "$@"
