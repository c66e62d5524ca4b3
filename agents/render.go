package agents

import (
	"strconv"
	"strings"
)

// Inherit is the model setting that leaves the choice to the main agent.
const Inherit = "inherit"

// Tools names a host's tools for each ability.
type Tools struct {
	Read, Edit, Run []string
}

// For returns the tools that a persona needs, and no others.
func (t Tools) For(p Persona) []string {
	var names []string
	for _, ability := range p.Abilities {
		names = append(names, map[Ability][]string{Read: t.Read, Edit: t.Edit, Run: t.Run}[ability]...)
	}
	return names
}

// Markdown renders the persona with YAML front matter. Tools is the value of
// that key, which hosts spell differently.
func (p Persona) Markdown(tools, model string) File {
	head := "name: " + p.Name + "\ndescription: " + p.Description + "\ntools: " + tools + "\n"
	if model != Inherit {
		head += "model: " + strconv.Quote(model) + "\n"
	}
	return File{p.Name + ".md", "---\n" + head + "---\n" + p.Prompt}
}

// TOML renders the persona as a role file, followed by more keys.
func (p Persona) TOML(model, more string) File {
	text := "name = " + strconv.Quote(p.Name) + "\ndescription = " + strconv.Quote(p.Description) + "\n"
	if model != Inherit {
		text += "model = " + strconv.Quote(model) + "\n"
	}
	return File{p.Name + ".toml", text + more + "developer_instructions = '''\n" + p.Prompt + "'''\n"}
}

// Skill renders the persona as a skill, for a host that cannot load it as an agent.
func (p Persona) Skill() File {
	head := "name: " + p.Name + "\ndescription: Role for a sub-agent. " + p.Description + "\n"
	return File{p.Name + "/SKILL.md", "---\n" + head + "---\n" + p.Prompt}
}

// Inline returns every persona as a section of a context file, for a host
// that has no sub-agents of ours.
func Inline() string {
	var text strings.Builder
	text.WriteString("\nWhere you have no sub-agent of one of these names, take on its role yourself for that step.\n")
	for _, p := range Personas() {
		text.WriteString("\n### " + p.Name + "\n" + p.Description + "\n\n" + p.Prompt)
	}
	return text.String()
}
