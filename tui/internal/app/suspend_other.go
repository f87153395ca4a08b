//go:build !unix

package app

import "errors"

func suspend() error { return errors.New("this system cannot suspend a program") }
