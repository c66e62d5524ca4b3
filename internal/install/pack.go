package install

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"fulcrum/agents"
	"fulcrum/hooks"
	"fulcrum/internal/files"
	"fulcrum/internal/self"
	"fulcrum/rules"
)

// Pack writes into dir a plugin for each host, in a folder of the host's name
// with a copy of this binary, and the marketplaces that list them.
func Pack(dir, version string) (*Report, error) {
	if dir == "" { // an unset variable, more likely than the current folder
		return nil, errors.New("the folder's name is empty: write . for this one")
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	j, err := newJob(Options{})
	if err != nil {
		return nil, err
	}
	running, _ := os.Executable() // reading it says what is wrong
	binary, err := os.ReadFile(running)
	if err != nil {
		return nil, err
	}
	hosts := slices.DeleteFunc(slices.Clone(hooks.Hosts), func(host *hooks.Host) bool { return host.Events == nil })
	for _, host := range hosts {
		j.host = host
		if err := j.pack(host, dir, version, binary); err != nil {
			return nil, err
		}
		commands := strings.Join(host.Setup.Plugin.Install, " && ")
		j.advise(host.Title + ": " + strings.ReplaceAll(commands, "$DIR", shellOf(host).quote(dir)))
	}
	report := &Report{Changes: j.changes(), Notes: j.notes}
	for i := range report.Changes {
		report.Changes[i].Part = Plugin
	}
	return report, j.apply()
}

func (j *job) pack(host *hooks.Host, dir, version string, binary []byte) error {
	plugin, root := host.Setup.Plugin, filepath.Join(dir, host.Name)
	program := "bin/" + self.Name
	if runtime.GOOS == "windows" {
		program += ".exe"
	}
	// The host fills in the root, which single quotes would hide from some.
	call := `"` + plugin.Root + "/" + program + `"`
	if shellOf(host).power {
		call = "& " + call
	}
	registration, err := revise(host, "", j.setHooks(host, call, hooks.ViaPlugin))(nil)
	if err != nil {
		return err
	}
	whole := append(slices.Clone(plugin.Manifests), agents.File{Path: "hooks/hooks.json", Text: string(registration)})
	if plugin.Context != "" {
		whole = append(whole, agents.File{Path: plugin.Context, Text: rules.Standing(host.Setup.Rules...)})
	}
	for _, file := range whole {
		e, err := j.open(Plugin, filepath.Join(root, file.Path))
		if err != nil {
			return err
		}
		if e.before != nil && !strings.Contains(strings.ToLower(string(e.before)), self.Name) {
			return fmt.Errorf("%s is not Fulcrum's, and would be overwritten: name an empty folder", files.Short(e.Path))
		}
		e.after = []byte(strings.NewReplacer("$VERSION", version, "$HOST", host.Name).Replace(strings.TrimSpace(file.Text)) + "\n")
	}
	path := filepath.Join(root, program)
	packed, _ := os.ReadFile(path) // there is none the first time
	j.edits = append(j.edits, &edit{Change{Host: host.Name, Path: path}, path, packed, binary, 0o755})

	personas, skills := j.personas(host), agents.Skills()
	if plugin.NoAgents {
		personas = nil
		for _, p := range agents.Personas() {
			skills = append(skills, p.Skill())
		}
	}
	return errors.Join(j.own(Personas, filepath.Join(root, "agents"), personas), j.own(Skills, filepath.Join(root, "skills"), skills))
}
