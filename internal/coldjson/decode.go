package coldjson

import (
	"bytes"
	"io"
	"math"
	"reflect"
	"slices"

	"github.com/goccy/go-json/jsontext"
)

// Unmarshal is Decode on bytes.
func Unmarshal(data []byte, pointer any) error { return Decode(bytes.NewBuffer(data), pointer) }

// Decode reads one value, and waits for no more. A member of the wrong type is
// skipped like an unknown one. After an error, what came before it has been set.
func Decode(r io.Reader, pointer any) error {
	in := jsontext.NewDecoder(r, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	return decode(in, reflect.ValueOf(pointer).Elem())
}

func decode(in *jsontext.Decoder, v reflect.Value) error {
	switch kind := v.Kind(); {
	case !fits(in.PeekKind(), v.Type()):
		return in.SkipValue()
	case kind == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		return decode(in, v.Elem())
	case isRaw(v.Type()):
		raw, err := in.ReadValue()
		v.SetBytes(bytes.Clone(raw))
		return err
	case kind == reflect.Slice:
		return decodeEach(in, ']', func() error {
			v.Grow(1)
			v.SetLen(v.Len() + 1)
			return decode(in, v.Index(v.Len()-1))
		})
	case kind == reflect.Struct:
		return decodeStruct(in, v)
	case kind == reflect.Map:
		return decodeMap(in, v)
	}
	token, err := in.ReadToken()
	if err == nil {
		set(v, token)
	}
	return err
}

// fits reports whether a value that opens with next can be stored in a type. Null fits none.
func fits(next jsontext.Kind, t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Pointer:
		return fits(next, t.Elem())
	case reflect.String:
		return next == '"'
	case reflect.Bool:
		return next == 't' || next == 'f'
	case reflect.Slice:
		return next == '[' || isRaw(t) && next != 'n'
	case reflect.Struct, reflect.Map:
		return next == '{'
	}
	return next == '0'
}

// decodeEach calls item for each member of the object or array that is next.
func decodeEach(in *jsontext.Decoder, closing jsontext.Kind, item func() error) error {
	_, err := in.ReadToken()
	for err == nil && in.PeekKind() != closing {
		err = item()
	}
	if err == nil {
		_, err = in.ReadToken()
	}
	return err
}

func decodeStruct(in *jsontext.Decoder, v reflect.Value) error {
	fields := appendFields(make([]field, 0, usualFields), v)
	return decodeEach(in, '}', func() error {
		token, err := in.ReadToken()
		if err != nil {
			return err
		}
		name := token.String()
		if i := slices.IndexFunc(fields, func(f field) bool { return f.name == name }); i >= 0 {
			return decode(in, fields[i].value)
		}
		return in.SkipValue()
	})
}

func decodeMap(in *jsontext.Decoder, v reflect.Value) error {
	v.Set(reflect.MakeMap(v.Type()))
	return decodeEach(in, '}', func() error {
		key, value := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
		err := decode(in, key)
		if err == nil {
			err = decode(in, value)
			v.SetMapIndex(key, value)
		}
		return err
	})
}

// set stores a token. A number out of range becomes the nearest within it.
func set(v reflect.Value, token jsontext.Token) {
	switch {
	case v.CanInt():
		n, _ := token.Int()
		v.SetInt(n)
	case v.CanUint():
		n, _ := token.Uint()
		v.SetUint(n)
	case v.CanFloat():
		n, _ := token.Float()
		v.SetFloat(max(-math.MaxFloat64, min(n, math.MaxFloat64)))
	case v.Kind() == reflect.Bool:
		v.SetBool(token.Bool())
	default:
		v.SetString(token.String())
	}
}
