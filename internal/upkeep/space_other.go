//go:build !linux && !darwin && !freebsd

package upkeep

import "errors"

func spaceOf(string) (space, error) { return space{}, errors.ErrUnsupported }
