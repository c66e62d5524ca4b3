package agents

import (
	"slices"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
	"go.yaml.in/yaml/v3"
)

func everyFile() []File {
	all := Skills()
	for _, p := range Personas() {
		all = append(all, p.Markdown("Read, Grep", "small"), p.TOML("small", ""), p.Skill())
	}
	return all
}

func TestHostsCanParseEveryFile(t *testing.T) {
	for _, file := range everyFile() {
		var head struct{ Name, Description string }
		var err error
		if parts := strings.SplitN(file.Sealed(), "---\n", 3); strings.HasSuffix(file.Path, ".toml") {
			_, err = toml.Decode(file.Sealed(), &head)
		} else if parts[0] == "" {
			err = yaml.Unmarshal([]byte(parts[1]), &head)
		} else if !strings.HasSuffix(file.Path, "SKILL.md") {
			continue // a page that a skill loads
		}
		if err != nil || head.Name == "" || head.Description == "" || !strings.HasPrefix(file.Path, head.Name) {
			t.Errorf("%s: %+v, %v", file.Path, head, err)
		}
	}
}

func TestOnlyTheQuickFixerEdits(t *testing.T) {
	for _, p := range Personas() {
		if slices.Contains(p.Abilities, Edit) != (p.Name == "quick-fixer") || !strings.Contains(p.Prompt, "`file:line`") {
			t.Errorf("%s can %v:\n%s", p.Name, p.Abilities, p.Prompt)
		}
	}
}

func TestSealShowsAnyEdit(t *testing.T) {
	for _, file := range everyFile() {
		if sealed := file.Sealed(); !Intact(sealed) || Intact(sealed+"x") || Intact("x\n"+sealed) || Intact(file.Text) {
			t.Errorf("%s:\n%s", file.Path, sealed)
		}
	}
}
