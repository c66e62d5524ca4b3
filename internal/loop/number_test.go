package loop

import (
	"math"
	"testing"
)

func TestLastNumber(t *testing.T) {
	for _, c := range []struct {
		output string
		value  float64
		unit   string
	}{
		{"42\n", 42, ""},
		{"0", 0, ""},
		{"ran 3 suites\r\nscore: -7.5\r\n\r\n", -7.5, ""},
		{"loss −0.25", -0.25, ""},
		{"delta=-3", -3, ""},
		{"+.5", 0.5, ""},
		{"The total is 42.", 42, ""},
		{"1.5e-3", 0.0015, ""},
		{"1,234,567 instructions", 1234567, ""},
		{"1,234", 1234, ""},
		{"$1,234.50", 1234.5, ""},
		{"12,34,567", 1234567, ""},
		{"1.234", 1.234, ""},
		{"1.234.567", 1234567, ""},
		{"1.234,5", 1234.5, ""},
		{"12,5 ms", 12.5, "ms"},
		{"0,125", 0.125, ""},
		{"1_000_000", 1e6, ""},
		{"1'000", 1000, ""},
		{"1\u202f234,5", 1234.5, ""},
		{"3,14,15", 15, ""},
		{"1.5,2.5", 2.5, ""},
		{"run,10,20", 20, ""},
		{"7 100 200", 200, ""},
		{"lines 10-20", 20, ""},
		{"took 120ms (p99) on x86_64 with v1.2.3, go1.26 and 1.2.3", 120, "ms"},
		{"BenchmarkX-2 \t 1000\t  1052 ns/op\nPASS\n", 1052, "ns/op"},
		{"real\t1m2.500s", 62.5, "s"},
		{"1h 2m 3s", 3723, "s"},
		{"1:02.5", 62.5, "s"},
		{"coverage: 81.5% of statements", 81.5, "%"},
		{"1.5M\tdist", 1.5, "M"},
		{"12 tests passed", 12, ""},
		{"\x1b[32m17\x1b[0m", 17, ""},
		{"10%\r100%\r5", 5, ""},
		{`{"runs":3,"bytes":2048}`, 2048, ""},
	} {
		got, err := lastNumber(c.output)
		if err != nil || got.value != c.value || got.unit != c.unit {
			t.Errorf("%q: got %v %q, %v; want %v %q", c.output, got.value, got.unit, err, c.value, c.unit)
		}
	}
	for _, output := range []string{"", "done", "sha256", "3 runs, mean NaN", "3 runs, mean -Inf", "1e999"} {
		if got, err := lastNumber(output); err == nil {
			t.Errorf("%q: read %v", output, got.value)
		}
	}
}

func TestUnitsConvert(t *testing.T) {
	for _, c := range []struct {
		output, unit string
		want         float64
	}{
		{"1.2s", "ms", 1200}, {"950µs", "ms", 0.95}, {"2 min", "s", 120}, {"1.5 MB", "kB", 1500},
		{"2 MiB", "KiB", 2048}, {"1.2k", "", 1200}, {"900", "k", 0.9}, {"3 ms/op", "ns/op", 3e6},
	} {
		read, _ := lastNumber(c.output)
		if got, err := read.in(c.unit); err != nil || math.Abs(got/c.want-1) > 1e-12 {
			t.Errorf("%q in %q: got %v, %v; want %v", c.output, c.unit, got, err, c.want)
		}
	}
	read, _ := lastNumber("0 errors")
	if got, err := read.in("ms"); err == nil {
		t.Errorf("a count was taken for %v ms", got)
	}
}

func FuzzLastNumber(f *testing.F) {
	for _, seed := range []string{"1,234.5 ms", "-1e9", "1h2m3s", "1:2:3", "NaN", "p99 1.2.3"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, output string) {
		if got, err := lastNumber(output); err == nil && (math.IsNaN(got.value) || math.IsInf(got.value, 0)) {
			t.Errorf("read %v", got.value)
		}
	})
}
