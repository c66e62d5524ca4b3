package jsonc

import (
	"strings"
	"testing"
)

func addList(t *testing.T, text string) *Document {
	t.Helper()
	doc, err := Parse("f", []byte(text), true)
	if err != nil {
		t.Fatal(err)
	}
	doc.Set("new", []int{}).Append(map[string]string{"k": "<&>"})
	return doc
}

func TestEditsFollowTheFileAndCanBeUndone(t *testing.T) {
	for before, after := range map[string]string{
		`{"a":1}`:                         `{"a":1,"new":[{"k":"<&>"}]}`,
		"{}\n":                            "{\n  \"new\": [\n    {\n      \"k\": \"<&>\"\n    }\n  ]\n}\n",
		"\ufeff{\r\n\t\"a\": 1,\r\n}":     "\ufeff{\r\n\t\"a\": 1,\r\n\t\"new\": [\r\n\t\t{\r\n\t\t\t\"k\": \"<&>\"\r\n\t\t}\r\n\t],\r\n}",
		"{\n \"a\": 1 // one\n}":          "{\n \"a\": 1, // one\n \"new\": [\n  {\n   \"k\": \"<&>\"\n  }\n ]\n}",
		"{\"a\": 1 /* x */ // y\n} //z\n": "{\"a\": 1, /* x */ // y\n\"new\":[{\"k\":\"<&>\"}]\n} //z\n",
	} {
		doc := addList(t, before)
		if got := string(doc.Bytes()); got != after {
			t.Errorf("%q became %q, want %q", before, got, after)
		}
		doc.Remove(func(c Child) bool { return c.Name == "new" })
		if got := string(doc.Bytes()); got != before {
			t.Errorf("%q came back as %q", before, got)
		}
	}
}

func TestErrorsNameTheLine(t *testing.T) {
	for text, want := range map[string]string{
		"{\n\"a\": tru}":          "f:2: not valid JSON",
		"{\n\n\"a\": 1,\n}":       "f:3: line 3 has a comment or a trailing comma",
		"[]":                      "f:1: not a JSON object",
		"\xff\xfe{\x00":           "UTF-16",
		strings.Repeat("[", 5000): "deeper than the limit",
	} {
		if _, err := Parse("f", []byte(text), false); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q gives %v, want %q", text, err, want)
		}
	}
}

func FuzzEdit(f *testing.F) {
	f.Add("// a\n{\"x\": [1, /* b */ 2,], // c\n \"y\": {} // d\n}", uint8(0))
	f.Fuzz(func(t *testing.T, text string, drop uint8) {
		if _, err := Parse("f", []byte(text), true); err != nil {
			return
		}
		doc := addList(t, text)
		children := doc.Children()
		name := children[int(drop)%len(children)].Name
		doc.Remove(func(c Child) bool { return c.Name == name })
		again, err := Parse("f", doc.Bytes(), true)
		if err != nil || again.Get(name).Exists() || again.Get("new").IsArray() != (name != "new") {
			t.Errorf("got %q, %v", doc.Bytes(), err)
		}
	})
}
