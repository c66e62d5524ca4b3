package statusline

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"fulcrum/hooks"
	"fulcrum/internal/config"
	"fulcrum/internal/files"
	"fulcrum/internal/lever/record"
	"fulcrum/internal/term"
)

const day = 24 * time.Hour

var noon = time.Date(2030, 1, 2, 12, 0, 0, 0, time.UTC)

// viewOf shows the named segments of a payload at noon, or all of them.
func viewOf(payload string, chosen ...string) *view {
	if chosen == nil {
		for _, s := range segments {
			chosen = append(chosen, s.name)
		}
	}
	cfg := &config.Config{Enabled: true, Statusline: config.Statusline{Segments: chosen}}
	return &view{Status: hooks.ParseStatus([]byte(payload)), config: cfg, now: noon}
}

func window(used any, left time.Duration) string {
	return fmt.Sprintf(`{"used_percentage":%v,"resets_at":%d}`, used, noon.Add(left).Unix())
}

func limits(fiveHour, weekly string) string {
	return `{"rate_limits":{"five_hour":` + fiveHour + `,"seven_day":` + weekly + `}}`
}

func TestLimits(t *testing.T) {
	const hour, minute = time.Hour, time.Minute
	week, shownWeek := window(13, 3*day+4*hour), "7d █░░░░ 13% 3d 4h"
	for name, c := range map[string]struct{ payload, want string }{
		"both":                   {limits(window(42, 150*minute), week), "5h ██░░░ 42% 2h 30m  " + shownWeek},
		"null":                   {`{"rate_limits":null}`, ""},
		"not an object":          {`{"rate_limits":[1]}`, ""},
		"one absent":             {limits("null", week), shownWeek},
		"one garbled":            {limits(`"full"`, week), shownWeek},
		"zero is a figure":       {limits(window(0, hour), "null"), "5h ░░░░░ 0% 1h 0m"},
		"null percentage":        {limits(window("null", hour), "null"), "5h ? 1h 0m"},
		"a time as percentage":   {limits(window(1790000000, hour), week), "5h ? 1h 0m  " + shownWeek},
		"beyond any float":       {limits(window("1e999", hour), week), "5h ? 1h 0m  " + shownWeek},
		"negative":               {limits(window(-3, hour), "null"), "5h ? 1h 0m"},
		"nearly whole":           {limits(window(57.99999999, hour), "null"), "5h ███░░ 58% 1h 0m"},
		"overshot":               {limits(window(103, 20*time.Second), "null"), "5h █████ 100% 1m"},
		"reset has passed":       {limits(window(100, -minute), week), "5h ?  " + shownWeek},
		"reset is text":          {limits(`{"used_percentage":42,"resets_at":"soon"}`, week), "5h ██░░░ 42%  " + shownWeek},
		"reset in milliseconds":  {limits(`{"used_percentage":42,"resets_at":1893585600000}`, "null"), "5h ██░░░ 42%"},
		"just under a day":       {limits("null", window(1, day-time.Second)), "7d ░░░░░ 1% 1d 0h"},
		"too fast":               {limits(window(60, 3*hour), "null"), "5h ███░░ 60% 3h 0m  ⚠ 5h limit in 1h 20m"},
		"exactly on pace":        {limits(window(60, 2*hour), "null"), "5h ███░░ 60% 2h 0m"},
		"one busy minute":        {limits(window(4, 299*minute), "null"), "5h ░░░░░ 4% 4h 59m"},
		"the week goes first":    {limits(window(60, 3*hour), window(99.5, 6*day)), "5h ███░░ 60% 3h 0m  7d █████ 100% 6d 0h  ⚠ 7d limit in 7m"},
		"no warning once it hit": {limits(window(100, 3*hour), "null"), "5h █████ 100% 3h 0m"},
	} {
		if got := viewOf(c.payload, "five_hour", "weekly", "pace").line(200); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestColourFollowsTheFigureShown(t *testing.T) {
	for used, want := range map[float64]term.Color{0: term.Green, 49: term.Green, 50: term.Yellow, 79: term.Yellow, 79.99999: term.Red, 100: term.Red} {
		v := viewOf(fmt.Sprintf(`{"context_window":{"used_percentage":%v},"rate_limits":{"five_hour":{"used_percentage":%[1]v}}}`, used))
		v.Colors = true
		for _, got := range []string{v.context(), v.fiveHour()} {
			if !strings.Contains(got, "\x1b["+string(want)+"m") {
				t.Errorf("%v%% is drawn as %q, want colour %s", used, got, want)
			}
		}
	}
}

func TestANarrowLineKeepsWholeSegmentsInOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		v := viewOf(`{"model":{"id":"模型 \u001b[2J\u0007👩‍💻\nx"},"cwd":"/a/プロジェクト","cost":{"total_cost_usd":1.5},` +
			limits(window(random.IntN(101), time.Hour), window(random.IntN(101), 2*day))[1:])
		chosen := v.config.Statusline.Segments
		random.Shuffle(len(chosen), func(i, j int) { chosen[i], chosen[j] = chosen[j], chosen[i] })
		all, room := strings.Split(v.line(1000), gap), 1+random.IntN(100)
		line := v.line(room)
		if term.Width(line) > room || term.Clean(line) != line || room >= 20 && !strings.Contains(line, v.fiveHour()) {
			t.Fatalf("in %d columns: %q", room, line)
		}
		for text := range strings.SplitSeq(line, gap) {
			at := slices.Index(all, text)
			if at < 0 && line != "" {
				t.Fatalf("in %d columns, %q is cut or out of order in %q", room, text, line)
			}
			all = all[at+1:]
		}
	}
}

func TestLever(t *testing.T) {
	v := viewOf("", "lever")
	v.talk.Lever = filepath.Join(t.TempDir(), "3-paint-the-shed")
	const points = "points:\n  - passes: true\n  - passes: false\n"
	for yaml, want := range map[string]string{
		"step: plan\n":                    "lever 3 plan",
		"step: do\n" + points:             "lever 3 do 1/2",
		"step: do\npause: ask\n" + points: "lever 3 do 1/2 paused",
		"step: cancel\n" + points:         "",
	} {
		if err := files.Write(filepath.Join(v.talk.Lever, record.StateFile), []byte(yaml), 0o600); err != nil {
			t.Fatal(err)
		}
		if got := v.line(defaultColumns); got != want {
			t.Errorf("%q is drawn as %q, want %q", yaml, got, want)
		}
	}
}

// Config takes the default list for the valid names.
func TestTheDefaultsNameEverySegment(t *testing.T) {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	got, want := config.User().Statusline.Segments, viewOf("").config.Statusline.Segments
	if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
		t.Errorf("config.toml lists %q, want %q in any order", got, want)
	}
}

func TestAPayloadThatNeverEndsStillGetsALine(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "shop")
	stdin, host, err := os.Pipe()
	if err != nil || os.Mkdir(dir, 0o700) != nil {
		t.Fatal("no pipe or no folder", err)
	}
	defer host.Close()
	t.Chdir(dir)
	t.Setenv("XDG_CONFIG_HOME", dir)
	t.Setenv("XDG_STATE_HOME", dir)
	t.Setenv("COLUMNS", "")
	fmt.Fprint(host, `{"model":`)
	var out strings.Builder
	if Run(nil, stdin, &out); !strings.Contains(out.String(), "shop") {
		t.Errorf("got %q, want the folder", out.String())
	}
}

func FuzzLine(f *testing.F) {
	f.Add(limits(window(60, 3*time.Hour), window(13, day)))
	f.Add(`{"model":{"id":"\u001b]0;x\u0007"},"cost":{"total_premium_requests":0.33},"context_window":{"used_percentage":-0}}`)
	f.Fuzz(func(t *testing.T, payload string) {
		line := viewOf(payload, "model", "folder", "context", "five_hour", "weekly", "pace", "cost").line(defaultColumns)
		if term.Width(line) > defaultColumns || strings.ContainsAny(line, "\x1b\n\r\a") {
			t.Errorf("drew %q", line)
		}
	})
}
