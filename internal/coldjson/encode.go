package coldjson

import (
	"bytes"
	"reflect"
	"strconv"

	"github.com/goccy/go-json/jsontext"
)

// Append appends value to out as JSON, on one line. It panics on a type that is not plain data.
func Append(out []byte, value any) []byte { return encode(out, reflect.ValueOf(value)) }

func encode(out []byte, v reflect.Value) []byte {
	switch kind := v.Kind(); {
	case kind == reflect.String:
		return quote(out, v.String())
	case kind == reflect.Bool:
		return strconv.AppendBool(out, v.Bool())
	case v.CanInt():
		return strconv.AppendInt(out, v.Int(), 10)
	case v.CanUint():
		return strconv.AppendUint(out, v.Uint(), 10)
	case v.CanFloat():
		return jsontext.AppendFloat(out, v.Float(), v.Type().Bits())
	case kind == reflect.Struct:
		out = append(out, '{')
		for _, f := range appendFields(make([]field, 0, usualFields), v) {
			if !f.optional || !f.value.IsZero() {
				out = encodeMember(out, f.name, f.value)
			}
		}
		return end(out, '}')
	case v.IsNil():
		return append(out, "null"...)
	case isRaw(v.Type()):
		return append(out, bytes.ReplaceAll(v.Bytes(), []byte("\n"), nil)...)
	case kind == reflect.Slice:
		out = append(out, '[')
		for i := range v.Len() {
			out = append(encode(out, v.Index(i)), ',')
		}
		return end(out, ']')
	case kind == reflect.Map:
		out = append(out, '{')
		for entry := v.MapRange(); entry.Next(); {
			out = encodeMember(out, entry.Key().String(), entry.Value())
		}
		return end(out, '}')
	}
	return encode(out, v.Elem())
}

func encodeMember(out []byte, name string, v reflect.Value) []byte {
	return append(encode(append(quote(out, name), ':'), v), ',')
}

func quote(out []byte, text string) []byte {
	out, _ = jsontext.AppendQuote(out, text) // bad UTF-8 becomes U+FFFD
	return out
}

// end closes an object or an array, over the comma after its last member.
func end(out []byte, bracket byte) []byte { return append(bytes.TrimSuffix(out, []byte(",")), bracket) }
