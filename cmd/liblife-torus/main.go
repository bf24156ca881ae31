//go:build cshared

// Command liblife-torus is the C shared library that the Python package loads. Its
// functions are those of internal/app/capi, and no promise to anyone else.
//
//	go build -tags cshared -buildmode c-shared ./cmd/liblife-torus
package main

// #include <stdbool.h>
// #include <stdint.h>
import "C"

import (
	"unsafe"

	"github.com/life-torus/life-torus/internal/app/capi"
)

func main() {}

func bytesAt(address unsafe.Pointer, length C.int64_t) []byte {
	return unsafe.Slice((*byte)(address), length)
}

//export ltStart
func ltStart(id C.int64_t, operation, arguments *C.char,
	input unsafe.Pointer, inputBytes C.int64_t, output unsafe.Pointer, outputBytes C.int64_t, brief C.bool,
) C.int64_t {
	return C.int64_t(capi.Start(int64(id), C.GoString(operation), []byte(C.GoString(arguments)),
		bytesAt(input, inputBytes), bytesAt(output, outputBytes), bool(brief)))
}

//export ltWait
func ltWait(id C.int64_t) C.int64_t { return C.int64_t(capi.Wait(int64(id))) }

//export ltReply
func ltReply(id C.int64_t, buffer unsafe.Pointer, length C.int64_t) {
	capi.Reply(int64(id), bytesAt(buffer, length))
}

//export ltEnd
func ltEnd(id C.int64_t) { capi.End(int64(id)) }

//export ltDrop
func ltDrop(world C.int64_t) { capi.Drop(int64(world)) }

//export ltStep
func ltStep(world, n C.int64_t) C.int64_t { return C.int64_t(capi.Step(int64(world), int64(n))) }

//export ltGeneration
func ltGeneration(world C.int64_t) C.int64_t { return C.int64_t(capi.Generation(int64(world))) }

//export ltPopulation
func ltPopulation(world C.int64_t) C.int64_t { return C.int64_t(capi.Population(int64(world))) }

//export ltGet
func ltGet(world, x, y C.int64_t) C.int64_t {
	return C.int64_t(capi.Get(int64(world), int64(x), int64(y)))
}

//export ltSet
func ltSet(world, x, y C.int64_t, state C.uint8_t) C.int64_t {
	return C.int64_t(capi.Set(int64(world), int64(x), int64(y), uint8(state)))
}
