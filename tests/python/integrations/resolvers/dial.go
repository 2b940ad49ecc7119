// Connects to HOST PORT with Go's own resolver.
package main

import (
	"net"
	"os"
)

func main() {
	if _, err := net.Dial("tcp", net.JoinHostPort(os.Args[1], os.Args[2])); err != nil {
		os.Exit(1)
	}
}
