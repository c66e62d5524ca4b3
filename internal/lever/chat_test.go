package lever

import (
	"fmt"
	"strings"
	"testing"

	"fulcrum/internal/prose"
)

func TestVerdicts(t *testing.T) {
	for want, prompts := range map[string][]string{
		"+C3": {
			"confirm C3", "Confirm c3.", "CONFIRM C3!", "I confirm C3", "ok, confirm C3, thanks", "looks good, confirm C3", "C3 confirmed",
			"confirm C3. Then update the docs", "confirmo C3", "pode confirmar o C3", "C3 confirmado", "Checked it on my phone.\nconfirm C3",
			"confirm C3, looks good", "confirm C3 and continue", "confirm C3 but not C4", "confirm C3, C4 is still broken", "confirma C3 e segue",
		},
		"+C3 +C4":                     {"confirm C3 and C4", "confirm C3, C4", "confirmo C3 e C4", "confirm C3\nconfirm C4", "confirm C3 C4"},
		"+C3 @2":                      {"confirm C3 of lever 2", "fulcrum lever confirm 2 C3"},
		"-C3":                         {"reject C3", "rejeito C3", "C3 rejected"},
		"-C3(The button is not Blue)": {"reject C3 The button is not Blue", "Reject C3: The button is not Blue", "reject c3 - The button is not Blue"},
		"-C3(não cabe na tela)":       {"rejeitar o C3, não cabe na tela"},
		"-C3(2 rows are cut)":         {"reject C3 2 rows are cut"},
		"+C3 -C4(when I tap it dies)": {"confirm C3, reject C4 when I tap it dies"},
		"": {
			"don't confirm C3", "do not confirm C3", "I can't confirm C3", "não confirmo C3", "never confirm C3", "C3 is not confirmed", "don't reject C3",
			"confirm C3?", "can you confirm C3", "how do I confirm C3", "confirm C3 works", "please confirm C3 is passing", "I will confirm C3", "confirm C3 later",
			"if it works, confirm C3", "confirm C3, if the tests pass", "se funcionar, confirma C3", "before I confirm C3, show me the page",
			`it told me to type "confirm C3"`, "`confirm C3`", "> confirm C3", "```\nconfirm C3\n```", "the page says: confirm C3",
			"confirm", "C3", "confirm the order", "unconfirm C3", "confirm C0", "confirm. C3", "confirm C3 and tell me whether it passes",
		},
	} {
		for _, prompt := range prompts {
			found, ref := verdicts(prose.Parse(prompt))
			var got []string
			for _, v := range found {
				got = append(got, strings.TrimSuffix(fmt.Sprintf("%s%s(%s)", map[bool]string{true: "+", false: "-"}[v.confirmed], v.id, v.reason), "()"))
			}
			if ref != "" {
				got = append(got, "@"+ref)
			}
			if got := strings.Join(got, " "); got != want {
				t.Errorf("%q gives %q, want %q", prompt, got, want)
			}
		}
	}
}

func FuzzVerdicts(f *testing.F) {
	f.Add("ok, confirm C3 and C4. reject C5: too dark")
	f.Fuzz(func(t *testing.T, prompt string) {
		found, _ := verdicts(prose.Parse(prompt))
		for _, v := range found {
			if v.confirmed && !strings.Contains(strings.NewReplacer("'", "", "’", "", "´", "", "`", "").Replace(prose.Fold(prompt)), "confirm") {
				t.Errorf("%q confirms %s", prompt, v.id)
			}
		}
	})
}
