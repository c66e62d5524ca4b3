// Package coldjson is JSON for a process that meets each type once.
//
// JSON libraries compile a codec for a type on first use, to be fast ever
// after. A hook has no ever after: compiling took half of all its own time.
// This walks the value instead, over goccy's tokenizer.
//
// It takes plain data: booleans, numbers, strings, and slices, string-keyed
// maps, pointers and structs of them, with the tags of encoding/json. Methods
// are ignored, keys match exactly, and a slice of bytes holds raw JSON.
package coldjson

import (
	"reflect"
	"strings"
)

// A field is a member of a struct, with those of an embedded struct counted as its own.
type field struct {
	name     string
	optional bool
	value    reflect.Value
}

func appendFields(fields []field, v reflect.Value) []field {
	for i := range v.NumField() {
		f := v.Type().Field(i)
		name, options, _ := strings.Cut(f.Tag.Get("json"), ",")
		switch {
		case name == "-" || !f.IsExported():
		case name == "" && f.Anonymous && f.Type.Kind() == reflect.Struct:
			fields = appendFields(fields, v.Field(i))
		case name == "":
			fields = append(fields, field{f.Name, options != "", v.Field(i)})
		default:
			fields = append(fields, field{name, options != "", v.Field(i)})
		}
	}
	return fields
}

// usualFields is room on the stack for the fields of a struct.
const usualFields = 24

func isRaw(t reflect.Type) bool { return t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8 }
