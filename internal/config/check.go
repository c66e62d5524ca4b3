package config

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"fulcrum"
	"fulcrum/internal/suggest"
)

// check reports what is wrong with a setting.
func check(key toml.Key, value any) error {
	name := strings.ToLower(strings.Join(key, "."))
	if err := checkKey(key, name); err != nil {
		return err
	}
	_, err := toml.Decode(name+" = "+Literal(value), &Config{})
	if refusal, ok := errors.AsType[toml.ParseError](err); ok && kindOf(name) != reflect.Slice { // a type's own UnmarshalText
		return errors.New(refusal.Message)
	} else if err != nil {
		return fmt.Errorf("%s must be %s", name, describe(kindOf(name)))
	}
	return checkValue(name, value)
}

func checkKey(key toml.Key, name string) error {
	if i := slices.IndexFunc(key, func(part string) bool { return !isName(part, "-_") }); i >= 0 {
		return fmt.Errorf("%q is not a name: use letters, digits, - and _", key[i])
	}
	if known := keysLike(key); !slices.Contains(known, name) {
		// A key under the wrong heading is spelt right.
		leaf := "." + strings.ToLower(key[len(key)-1])
		if i := slices.IndexFunc(known, func(k string) bool { return strings.HasSuffix("."+k, leaf) }); i >= 0 && suggest.Closest(name, known) == "" {
			return fmt.Errorf("unknown key %q: did you mean %q?", name, known[i])
		}
		return suggest.Unknown("key", name, known)
	}
	return nil
}

// kindOf returns the kind of value that a key takes, or Invalid.
func kindOf(key string) reflect.Kind {
	t := reflect.TypeFor[Config]()
	for name := range strings.SplitSeq(strings.ToLower(key), ".") {
		if t.Kind() == reflect.Map {
			t = t.Elem()
			continue
		} else if t.Kind() != reflect.Struct {
			return reflect.Invalid
		}
		fields := reflect.VisibleFields(t)
		i := slices.IndexFunc(fields, func(f reflect.StructField) bool { return f.Tag.Get("toml") == name })
		if i < 0 {
			return reflect.Invalid
		}
		t = fields[i].Type
	}
	return t.Kind()
}

func describe(kind reflect.Kind) string {
	switch kind {
	case reflect.Bool:
		return "true or false"
	case reflect.Int:
		return "a whole number"
	case reflect.Float64:
		return "a number, such as 0.5"
	case reflect.Slice:
		return `a list of strings, such as ["a", "b"]`
	}
	return "a string in quotes"
}

// checkValue reports what is wrong with a value of the right type.
func checkValue(name string, value any) error {
	text, _ := value.(string)
	number := reflect.ValueOf(value)
	switch {
	case name == "routing.threshold":
		if n := number.Convert(reflect.TypeFor[float64]()).Float(); n >= 0 && n <= 1 {
			return nil
		}
		return fmt.Errorf("%s must be between 0 and 1", name)
	case name == "statusline.segments":
		var defaults Config
		_, _ = toml.Decode(fulcrum.Defaults, &defaults) // a test reads them
		for i := range number.Len() {
			if _, err := suggest.Exact("segment", fmt.Sprint(number.Index(i)), defaults.Statusline.Segments); err != nil {
				return err
			}
		}
	case number.CanInt() && number.Int() < 1:
		return fmt.Errorf("%s must be at least 1", name)
	case strings.HasPrefix(name, "models.") && !isName(text, "-_.:/@[]"),
		strings.HasSuffix(name, ".agent") && !isName(text, "-_.:"):
		// These reach a model or an agent file, and may come from a cloned repository.
		return fmt.Errorf("%s: %q is not a name", name, text)
	}
	return nil
}

func isName(text, punctuation string) bool {
	const longest = 200
	return text != "" && len(text) <= longest && strings.IndexFunc(strings.ToLower(text), func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < '0' || r > '9') && !strings.ContainsRune(punctuation, r)
	}) < 0
}

// keysLike lists the valid keys. In tables whose names the user chooses, it
// uses the name that key has.
func keysLike(key toml.Key) []string {
	var known []string
	for _, s := range statements(fulcrum.Defaults) {
		if !s.heading {
			known = append(known, s.key)
		}
	}
	if len(key) > 1 {
		config := reflect.TypeFor[Config]()
		for _, name := range []string{"Routes", "Workers"} {
			table, _ := config.FieldByName(name)
			for field := range table.Type.Elem().Fields() {
				known = append(known, strings.ToLower(name+"."+key[1]+"."+field.Tag.Get("toml")))
			}
		}
	}
	return known
}
