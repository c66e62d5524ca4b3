package prose

import (
	"strings"
	"unicode"
)

// plainLatin holds the unaccented letter for each of U+00C0 to U+017F, or a
// space where there is none. Unlike Unicode normalisation it has no start-up cost.
const plainLatin = "" +
	"aaaaaa ceeeeiiii nooooo ouuuuy  aaaaaa ceeeeiiii nooooo ouuuuy y" +
	"aaaaaaccccccccddddeeeeeeeeeegggggggghhhhiiiiiiiiii  jjkk lllllll" +
	"lllnnnnnn   oooooo  rrrrrrssssssssttttttuuuuuuuuuuuuwwyyyzzzzzzs"

// Fold returns s in lower case and without the accents of Latin letters,
// whether they are composed or not.
func Fold(s string) string { return strings.Map(foldRune, s) }

func foldRune(r rune) rune {
	switch {
	case 0xC0 <= r && r <= 0x17F && plainLatin[r-0xC0] != ' ':
		return rune(plainLatin[r-0xC0])
	case isAccent(r):
		return -1
	}
	return unicode.ToLower(r)
}

func isAccent(r rune) bool { return 0x300 <= r && r <= 0x36F }

func isApostrophe(r rune) bool { return r == '\'' || r == '’' || r == '´' || r == '`' }

func isWordRune(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || r >= 0x300 && unicode.IsMark(r)
}

// foldWord is Fold that also drops apostrophes.
func foldWord(s string) string {
	return strings.Map(func(r rune) rune {
		if isApostrophe(r) {
			return -1
		}
		return foldRune(r)
	}, s)
}
