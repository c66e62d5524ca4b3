package main

import (
	"fmt"
	"os"

	"github.com/urfave/cli/v2"

	"fulcrum/internal/suggest"
)

func completionCommand() *cli.Command {
	shells := []string{"bash", "zsh", "fish"}
	return &cli.Command{
		Name:         "completion",
		Usage:        "print the script that completes fulcrum's commands in a shell",
		ArgsUsage:    "bash|zsh|fish",
		Description:  examples(`eval "$(fulcrum completion bash)"`, "fulcrum completion fish | source"),
		BashComplete: offer(func(*cli.Context) []string { return shells }),
		Action: func(c *cli.Context) error {
			if err := wantArgs(c, 1, 1); err != nil {
				return err
			}
			i, err := suggest.Exact("shell", c.Args().First(), shells)
			if err != nil {
				return err
			}
			_, err = fmt.Print([]string{bashCompletion, zshCompletion, fishCompletion}[i])
			return err
		},
	}
}

// offer completes a command's arguments, and leaves its flags to the library.
func offer(words func(*cli.Context) []string) cli.BashCompleteFunc {
	return func(c *cli.Context) {
		if lastTyped() == "-" {
			cli.DefaultCompleteWithFlags(c.Command)(c)
			return
		}
		for _, word := range words(c) {
			fmt.Println(word)
		}
	}
}

// lastTyped returns the word before the request to complete.
func lastTyped() string { return os.Args[len(os.Args)-2] }

// The scripts ask the binary itself. After "--" it would take the request for
// an argument and run the command, so they ask nothing there.
const (
	bashCompletion = `_fulcrum() {
  local word=${COMP_WORDS[COMP_CWORD]} line=("${COMP_WORDS[@]:0:COMP_CWORD}")
  [[ " ${line[*]} " == *" -- "* ]] && return
  [[ $word == -* ]] && line+=(-)
  COMPREPLY=($(compgen -W "$(SHELL= "${line[@]}" --generate-bash-completion 2>/dev/null)" -- "$word"))
}
complete -o default -F _fulcrum fulcrum
`
	zshCompletion = `_fulcrum() {
  local -a line=(${words[1,CURRENT-1]})
  (( ${line[(Ie)--]} )) && return
  [[ ${words[CURRENT]} == -* ]] && line+=(-)
  compadd -- ${(f)"$(SHELL= $line --generate-bash-completion 2>/dev/null)"} || _files
}
compdef _fulcrum fulcrum
`
	fishCompletion = `function __fulcrum_complete
  set -l line (commandline -opc)
  contains -- -- $line; and return
  string match -q -- '-*' (commandline -ct); and set -a line -
  SHELL= command $line --generate-bash-completion 2>/dev/null
end
complete -c fulcrum -a '(__fulcrum_complete)'
`
)
