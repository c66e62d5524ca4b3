package guard

import (
	"slices"
	"strings"

	"fulcrum/rules"
	"fulcrum/rules/shell"
)

// fulcrum judges Fulcrum's own commands. `pr` is left alone: it enforces the level itself.
func (t *trial) fulcrum(c shell.Command) {
	words := slices.Clone(c.Args)
	for i, word := range words {
		if len(word) > 2 && word[0] == '-' && word[1] != '-' {
			words[i] = "-" + word // its flags may have one dash or two
		}
	}
	a := parse(words, "--cmd --guard --setup --bar --metric --better --protect --runs --timeout --control --idea --worker --pin --lanes --type")
	command, verb := a.operand(0), a.operand(1)
	if a.has("-h --help") {
		return
	}
	if in(command, "pr automate lever dispatch loop verify") && redirected(c) {
		t.do(rules.Tamper, c)
	}
	changesSettings := command == "config" && verb == "set"
	switch {
	case command == "autonomy" && verb != "":
		t.setLevel(c, verb)
	case changesSettings && a.has("--project"):
		t.do(rules.Recap, c)
	case changesSettings && strings.EqualFold(a.operand(2), "autonomy.level"):
		t.setLevel(c, a.operand(3))
	case changesSettings:
		t.do(rules.Configure, c)
	case command == "lever" && verb == "steer":
		t.do(rules.Steer, c)
	case command == "uninstall" && !a.has("--dry-run"):
		t.do(rules.Uninstall, c)
	case command == "hook": // a made-up prompt would be taken for the user's
		t.do(rules.Tamper, c)
	case command == "automate" && verb == "enable":
		t.do(rules.Schedule, c)
	case command == "automate" && verb != "list" && !a.has("--dry-run"), verb == "init" && a.has("--project"):
		t.do(rules.Edit, c)
	case command == "lever" && in(verb, "confirm reject"):
		for _, criterion := range criteria(a.operands[2:min(len(a.operands), maxArgs)]) {
			t.add(rules.Act{Action: rules.Action(verb), Target: criterion, Dir: c.Dir})
		}
	case command == "verify":
		t.behind(c, "verify", "")
	case command == "lever" && verb == "advance":
		t.behind(c, "lever advance", a.operand(2))
	case command == "dispatch":
		t.do(rules.Edit, c)
		t.runs(c, "dispatch", c.Dir, a.values("--setup"))
		for _, lever := range a.operands[1:] {
			t.behind(c, "dispatch", lever)
		}
	case command == "loop":
		if !a.has("--cmd") {
			t.behind(c, "loop "+verb, a.operand(2))
		}
		t.runs(c, "loop "+verb, c.Dir, a.values("--setup --guard --cmd"))
	}
}

// redirected reports whether the script has pointed Fulcrum at other settings or state.
func redirected(c shell.Command) bool {
	return slices.ContainsFunc([]string{"XDG_CONFIG_HOME", "XDG_STATE_HOME", "HOME", "USERPROFILE", "FULCRUM_WORKER"}, func(name string) bool {
		_, set := c.Env(name)
		return set
	})
}

// setLevel lets the agent lower its own level, or name one that Fulcrum will refuse.
func (t *trial) setLevel(c shell.Command, name string) {
	var level rules.Level
	err := level.UnmarshalText([]byte(strings.Trim(name, `"' `)))
	if err == nil && level > t.Level() {
		t.add(rules.Act{Action: rules.Raise, Target: string(level), Dir: c.Dir})
	} else if err != nil && strings.ContainsAny(name, shell.Unknown+`\`) {
		t.do(rules.Raise, c)
	}
}

// criteria returns the operands that name one, or a blank if none does.
func criteria(operands []string) []string {
	names := slices.DeleteFunc(slices.Clone(operands), func(operand string) bool {
		return len(operand) < 2 || !in(strings.TrimRight(operand, "0123456789"), "c C")
	})
	if len(names) == 0 {
		return []string{""}
	}
	return names
}

func (t *trial) behind(c shell.Command, command, name string) {
	if strings.Contains(name+c.Dir, shell.Unknown) {
		t.unreadable("what `fulcrum " + command + "` would run depends on a variable")
	} else if !strings.HasSuffix(t.via, command) && t.mayLook() { // checks that call themselves add nothing
		group, _, _ := strings.Cut(command, " ")
		root, scripts := t.Behind(group, name, c.Dir)
		t.runs(c, command, root, scripts)
	}
}

// runs judges the scripts of a fulcrum command as if they had been typed.
func (t *trial) runs(c shell.Command, command, dir string, scripts []string) {
	defer func(outer string) { t.via = outer }(t.via)
	t.via = "fulcrum " + command
	for _, script := range scripts {
		c.Runs(script, dir)
	}
}
