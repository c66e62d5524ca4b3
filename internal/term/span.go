package term

import (
	"fmt"
	"time"
)

// Span writes a length of time in its two largest units, down to minutes: "3d 4h", "2h 30m", "5m".
func Span(d time.Duration) string {
	minutes := int(d / time.Minute)
	switch days, hours := minutes/(24*60), minutes/60%24; {
	case days > 0:
		return fmt.Sprintf("%dd %dh", days, hours)
	case hours > 0:
		return fmt.Sprintf("%dh %dm", hours, minutes%60)
	}
	return fmt.Sprintf("%dm", minutes)
}
