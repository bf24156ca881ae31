package atomicfile

import (
	"cmp"
	"os"
	"path/filepath"
)

// Same reports whether two paths lead to one file, which need not exist yet. Links
// count, even dangling ones.
func Same(a, b string) bool {
	folderA, nameA := filepath.Split(Resolve(a))
	folderB, nameB := filepath.Split(Resolve(b))
	return sameExisting(a, b) || (nameA == nameB && sameExisting(cmp.Or(folderA, "."), cmp.Or(folderB, ".")))
}

func sameExisting(a, b string) bool {
	first, err := os.Stat(a)
	if err != nil {
		return false
	}
	second, err := os.Stat(b)
	return err == nil && os.SameFile(first, second)
}
