// Package fit makes the router's data from its trigger tables and its corpus.
//
// The result is the same on every machine: the seed is fixed, and each product
// is rounded by a conversion, which keeps the compiler from fusing it with a sum.
package fit

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"fulcrum/router/internal/flat"
	"fulcrum/router/internal/model"
	"fulcrum/router/internal/signal"
)

// maxSignals bounds the size of the model, every page of which a hook may have to map.
const maxSignals = 48_000

// An Example is the signals of a labelled prompt.
type Example struct {
	Signals     []signal.Signal // each once
	Route, Also int             // equal if only one is right
	// Skip is the share of epochs that leave it out.
	Skip float64
}

// Weights fits a model to the commonest signals. Framed examples repeat
// themselves, so only the written ones say how common a signal is.
func Weights(written, framed []Example) model.Model {
	keys := commonest(written)
	all, byKey := make([]votes, len(keys)), make(map[flat.Key]*votes, len(keys))
	for i, key := range keys {
		byKey[key] = &all[i]
	}
	var lessons []lesson
	for _, e := range slices.Concat(written, framed) {
		l := lesson{Example: e}
		for _, s := range e.Signals {
			if v := byKey[s.Key]; v != nil {
				l.inputs = append(l.inputs, input{votes: v, literal: s.Literal})
			}
		}
		lessons = append(lessons, l)
	}
	train(all, lessons)

	entries := make(map[flat.Key]string, len(keys))
	for key, v := range byKey {
		entries[key] = v.pack()
	}
	return model.Model(flat.Build(entries))
}

func commonest(examples []Example) []flat.Key {
	uses := map[flat.Key]int{}
	for _, e := range examples {
		for _, s := range e.Signals {
			uses[s.Key]++
		}
	}
	keys := slices.SortedFunc(maps.Keys(uses), func(a, b flat.Key) int { return cmp.Or(uses[b]-uses[a], cmp.Compare(a, b)) })
	return keys[:min(len(keys), maxSignals)]
}

func (v *votes) pack() string {
	var packed [model.Routes]byte
	for route, w := range v {
		packed[route] = byte(int8(max(-127, min(127, math.Round(w.mean/model.Step)))))
	}
	return string(packed[:])
}
