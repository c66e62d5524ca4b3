package coldjson

import (
	"math/rand"
	"reflect"
	"strings"
	"testing"
	"testing/quick"

	json "github.com/goccy/go-json"
)

type Embedded struct {
	Version int `json:"v"`
}

type sample struct {
	Embedded
	Text   string `json:"text,omitempty"`
	On     *bool  `json:"on,omitempty"`
	Hash   uint64
	Ratio  float64
	List   []Embedded
	Tables map[string]map[string][]string
	Inner  struct{ Count int64 } `json:"inner,omitzero"`
}

func TestAgreesWithTheLibrary(t *testing.T) {
	same := func(a, b sample) bool {
		x, _ := json.Marshal(a)
		y, _ := json.Marshal(b)
		empty := strings.NewReplacer("[]", "null")
		return empty.Replace(string(x)) == empty.Replace(string(y))
	}
	agrees := func(in sample) bool {
		var theirs, ours sample
		written, _ := json.Marshal(in)
		return json.Unmarshal(Append(nil, in), &theirs) == nil && same(in, theirs) && Unmarshal(written, &ours) == nil && same(in, ours)
	}
	if err := quick.Check(agrees, &quick.Config{MaxCount: 20, Rand: rand.New(rand.NewSource(1))}); err != nil {
		t.Error(err)
	}
}

func TestWrongTypeSpoilsNothingElse(t *testing.T) {
	var got sample
	err := Unmarshal([]byte(`{"on":"yes","Hash":[1],"List":{},"inner":null,"new":{"text":"x"},"text":"kept"} and more`), &got)
	if want := (sample{Text: "kept"}); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestRawJSONStaysOnOneLine(t *testing.T) {
	var members map[string]json.RawMessage
	if err := Unmarshal([]byte("{\"a\": [1,\n2e400]}"), &members); err != nil {
		t.Fatal(err)
	}
	if got := string(Append(nil, members)); got != `{"a":[1,2e400]}` {
		t.Errorf("got %s", got)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(`{"v":1,"text":"\ud800<","on":true,"List":[{"v":2}],"Tables":{"a":{"b":["c"]}},"Ratio":1e999}`))
	f.Add([]byte(`{"Tables":{"a":{"b":["c"`))
	f.Fuzz(func(t *testing.T, data []byte) {
		var value sample
		if err := Unmarshal(data, &value); err != nil && json.Valid(data) {
			t.Errorf("refused valid JSON: %v", err)
		}
		if out := Append(nil, value); !json.Valid(out) {
			t.Errorf("wrote %q", out)
		}
	})
}
