// Package agents holds the personas and skills, written once in Markdown, and
// renders them in the forms that hosts read.
package agents

import (
	"embed"
	"io/fs"
	"path"
	"strings"
)

//go:embed personas skills
var sources embed.FS

// A File is a rendered file. Its path is relative, with forward slashes.
type File struct {
	Path, Text string
}

// An Ability is something that a persona needs tools for.
type Ability string

// The abilities that a persona's front matter can list.
const (
	Read Ability = "read"
	Edit Ability = "edit"
	Run  Ability = "run"
)

// A Persona is a sub-agent.
type Persona struct {
	Name, Description, Prompt string
	Abilities                 []Ability
}

// Personas returns every persona, in the order of their names.
func Personas() []Persona {
	entries, _ := sources.ReadDir("personas") // embedded files are always there
	personas := make([]Persona, len(entries))
	for i, entry := range entries {
		text, _ := sources.ReadFile("personas/" + entry.Name())
		head, prompt, _ := strings.Cut(strings.TrimPrefix(string(text), "---\n"), "---\n")
		p := Persona{Name: strings.TrimSuffix(entry.Name(), ".md"), Description: field(head, "description"), Prompt: prompt}
		for ability := range strings.FieldsSeq(field(head, "can")) {
			p.Abilities = append(p.Abilities, Ability(ability))
		}
		personas[i] = p
	}
	return personas
}

func field(head, key string) string {
	_, value, _ := strings.Cut("\n"+head, "\n"+key+": ")
	value, _, _ = strings.Cut(value, "\n")
	return value
}

// Skills returns the files of every skill, as NAME/SKILL.md and the pages beside it.
func Skills() []File {
	var skills []File
	_ = fs.WalkDir(sources, "skills", func(name string, entry fs.DirEntry, _ error) error {
		if path.Ext(name) == ".md" && !entry.IsDir() {
			text, _ := sources.ReadFile(name)
			skills = append(skills, File{strings.TrimPrefix(name, "skills/"), string(text)})
		}
		return nil
	})
	return skills
}
