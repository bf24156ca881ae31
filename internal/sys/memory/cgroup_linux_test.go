package memory

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestCgroupLimit(t *testing.T) {
	const v2 = "30 24 0:26 / /sys/fs/cgroup rw,nosuid shared:4 - cgroup2 cgroup2 rw\n"
	for name, c := range map[string]struct {
		groups, mounts string
		files          map[string]string
		want           int64
	}{
		"no cgroups": {want: math.MaxInt64},
		"no limit":   {"0::/a\n", v2, map[string]string{"a/memory.max": "max\n"}, math.MaxInt64},
		"a limit above the process": {"0::/job/step/task\n", v2, map[string]string{
			"job/step/task/memory.max": "max\n", "job/step/memory.max": "9000\n", "job/memory.max": "5000\n",
			"other/memory.max": "1\n",
		}, 5000},
		"a container's namespace": {"0::/\n", v2, map[string]string{"memory.max": "7000\n"}, 7000},
		"a throttle below the limit": {"0::/a\n", v2, map[string]string{
			"a/memory.max": "9000\n", "a/memory.high": "6000\n",
		}, 6000},
		"escaped paths": {
			"0::/a\\x2db.slice/c\n",
			`30 24 0:26 /a\134x2db.slice /sys/fs/cgroup/my\040groups rw - cgroup2 cgroup2 rw`,
			map[string]string{"my groups/c/memory.max": "4000\n"},
			4000,
		},
		"version 1 under a hidden parent": {
			"4:memory:/pod/c\n",
			"41 30 0:31 /pod/c /sys/fs/cgroup/memory ro - cgroup cgroup rw,memory\n",
			map[string]string{
				"memory/memory.limit_in_bytes": "9223372036854771712\n",
				"memory/memory.stat":           "cache 0\nhierarchical_memory_limit 2000\nhierarchical_memsw_limit 1\n",
			},
			2000,
		},
		"version 1 in a container": {
			"5:cpu,cpuacct:/docker/c\n4:memory:/docker/c/inner\n0::/\n",
			"40 30 0:30 /docker/c /sys/fs/cgroup/cpu ro - cgroup cgroup rw,cpu,cpuacct\n" +
				"41 30 0:31 /docker/c /sys/fs/cgroup/memory ro - cgroup cgroup rw,memory\n",
			map[string]string{
				"memory/memory.limit_in_bytes": "9223372036854771712\n", "memory/inner/memory.limit_in_bytes": "3000\n",
				"cpu/memory.limit_in_bytes": "1\n",
			},
			3000,
		},
	} {
		files := map[string]string{"/proc/self/cgroup": c.groups, "/proc/self/mountinfo": c.mounts}
		for file, text := range c.files {
			files["/sys/fs/cgroup/"+file] = text
		}
		read := func(path string) string { return strings.TrimSpace(files[path]) }
		assert.Equal(t, c.want, cgroupLimit(read), name)
	}
}
