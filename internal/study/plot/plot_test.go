package plot

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image/png"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

const (
	seriesFile     = "generation,population,density\n0,2000,0.5\n1000,1000,0.25\n2500,0,0\n"
	ensembleHeader = "rule,width,height,initial_density,run,seed," +
		"generation,population,final_density,settled_at,period\n"
	firstShard     = ensembleHeader + "B3/S23,8,8,0.5,0,1,12,16,0.25,10,2\nB3/S23,16,16,0.5,0,2,99,128,0.5,,\n"
	secondShard    = ensembleHeader + "B3/S23,8,8,0.5,1,3,32,48,0.75,30,2\nB3/S23,16,16,0.5,1,4,51,128,0.5,50,1\n"
	meanSeriesFile = "rule,width,height,initial_density,seed,shard,shards," +
		"generation,runs,mean_density,standard_error\nB3/S23,8,8,0.5,1,0,2,0,2,0.25,0.25\n"
	benchFile = "scaling,size,processes,workers,kernel,seconds,gcells_per_second\n" +
		"strong,64x64,1,1,avx2,4,10\nstrong,64x64,1,4,avx2,2,20\n"
)

func figureOf(opts Options, files ...string) (*Figure, []string, error) {
	d := New(opts)
	for i, file := range files {
		if err := d.Read(fmt.Sprintf("%d.csv", i), strings.NewReader(file)); err != nil {
			return nil, nil, err
		}
	}
	return d.Figure()
}

func TestASeriesReadsTheSameHoweverItWasSaved(t *testing.T) {
	for _, file := range []string{
		seriesFile,
		"```csv\n" + seriesFile + "```\n",
		"\ufeff" + strings.ReplaceAll(seriesFile, "\n", "\r\n\r\n"),
		"My soup\nGeneration;Population;Density\n0;2.000;0,5\n1.000;1.000;0,25\n2.500;0;0\n;;\n",
		"density\tgeneration\tpopulation\tnote\n0\t2500\t0\n50%\t0\t2,000\tstart\n25%\t1e3\t1000",
	} {
		f, _, err := figureOf(Options{}, file)
		require.NoError(t, err, file)
		require.Equal(t, []point{{0, 0.5, 0}, {1000, 0.25, 0}, {2500, 0, 0}}, f.panels[0].curves[0].points, file)
	}
}

func TestALongSeriesKeepsItsSpikes(t *testing.T) {
	var file strings.Builder
	file.WriteString("generation,population,density\n")
	for generation := range 200_000 {
		fmt.Fprintf(&file, "%d,%d,\n", generation, 50+map[int]int{777: 40, 123_457: -40}[generation])
	}
	f, _, err := figureOf(Options{}, file.String())
	require.NoError(t, err)
	points := f.panels[0].curves[0].points
	require.Less(t, len(points), 3*columns)
	require.True(t, slices.Contains(points, point{777, 90, 0}) && slices.Contains(points, point{123_457, 10, 0}))
}

func TestShardsArePooledIntoMeansAndStandardErrors(t *testing.T) {
	f, notes, err := figureOf(Options{}, firstShard, strings.ToLower(secondShard), firstShard)
	require.NoError(t, err)
	// The standard error of two values is half their difference.
	require.Equal(t, []point{{8, 0.5, 0.25}, {16, 0.5, 0}}, f.panels[0].curves[0].points)
	require.Equal(t, []point{{8, 20, 10}, {16, 50, 0}}, f.panels[1].curves[0].points)
	require.Equal(t, []string{
		"rows that repeat a run are counted once: 2",
		"final_density is plotted with 1 of 4 runs that hit the cap unsettled",
		"settled_at is plotted without the 1 of 4 runs that hit the cap",
	}, notes)
}

func pooledOf(t *testing.T, opts Options, files ...string) string {
	t.Helper()
	d := New(opts)
	for _, file := range files {
		require.NoError(t, d.Read("f.csv", strings.NewReader(file)))
	}
	var out strings.Builder
	_, err := d.WritePooled(&out)
	require.NoError(t, err)
	_, rows, _ := strings.Cut(out.String(), "\n")
	return rows
}

func TestRunsOfDifferentCapsAreKeptApartInAnyOrder(t *testing.T) {
	short := ensembleHeader + "B3/S23,8,8,0.5,0,1,10,32,0.5,,\nB3/S23,8,8,0.5,1,2,10,32,0.5,,\n"
	long := ensembleHeader + "B3/S23,8,8,0.5,0,1,50,16,0.25,48,2\n"
	want := "B3/S23,8,8,0.5,torus,1,0,,1,0,0.25,\nB3/S23,8,8,0.5,torus,1,0,10,2,2,0.5,0\n"
	require.Equal(t, want, pooledOf(t, Options{Y: "final_density"}, short, long))
	require.Equal(t, want, pooledOf(t, Options{Y: "final_density"}, long, short))

	_, _, err := figureOf(Options{}, short+long)
	require.ErrorContains(t, err, "line 5: the file mixes runs capped at 10")
}

func TestRelaxationTimesAndHistograms(t *testing.T) {
	file := ensembleHeader
	for run := range 20 {
		file += fmt.Sprintf("=1+1,8,8,0.5,%d,%[1]d,%d,0,0,%d,1\n", run, 10*run+1, 10*run)
	}
	// The slowest two outlast the third slowest by 10 and 20.
	require.Equal(t, "'=1+1,8,8,0.5,torus,1,0,,20,0,15,5\n", pooledOf(t, Options{Y: relaxationTime}, file))
	bins := strings.ReplaceAll(pooledOf(t, Options{Histogram: "settled_at"}, file), "'=1+1,8,8,0.5,torus,1,0,,", "")
	require.Equal(t, "0,38,4\n38,76,4\n76,114,4\n114,152,4\n152,190,3\n190,228,1\n", bins)
}

func TestTheShardsOfASeriesArePooled(t *testing.T) {
	// Each has two runs: 0 and 0.5 in one, and 0.5 and 1 in the other. All four have
	// the variance 1/6.
	second := strings.Replace(meanSeriesFile, "1,0,2,0,2,0.25", "1,1,2,0,2,0.75", 1)
	got := pooledOf(t, Options{}, meanSeriesFile, second)
	require.Equal(t, fmt.Sprintf("B3/S23,8,8,0.5,torus,1,0,0,4,0.5,%v\n", math.Sqrt(1.0/24)), got)

	_, _, err := figureOf(Options{}, meanSeriesFile, strings.Replace(meanSeriesFile, "1,0,2,0", "1,0,1,0", 1))
	require.ErrorContains(t, err, "runs in common")
}

func TestUnlikeBenchmarksGetCurvesOfTheirOwn(t *testing.T) {
	const header = "scaling,size,processes,workers,kernel,generations,seconds,gcells_per_second\n"
	threads := header + "strong,8x8,1,1,avx2,10,1,10\nstrong,8x8,1,2,avx2,10,1,15\n"
	longer := strings.ReplaceAll(threads, "avx2,10", "avx2,99")
	mpi := header + "strong,8x8,1,1,avx2,10,1,8\nstrong,8x8,2,1,avx2,10,1,16\n"
	f, _, err := figureOf(Options{Y: "efficiency"}, longer, mpi, threads)
	require.NoError(t, err)
	got := map[string]float64{}
	for _, c := range f.panels[0].curves {
		got[c.name] = c.points[1].y
	}
	require.Equal(t, map[string]float64{
		"10 generations, one process": 0.75, "99 generations, one process": 0.75,
		"10 generations, MPI, 1 per process": 1, "ideal": 1,
	}, got)
}

func TestAnyonesTimingsAreDrawnBesideOurs(t *testing.T) {
	for _, file := range []string{
		"workers,seconds\n1,8\n4,5\n",
		"My program\nThreads;Time (ms);Speed-up\n4;5000;1,6\n1;8000;1\n",
		"# np,elapsed_s\n1,8\n4,5\n",
		"run\tcores\tWall time [sec]\n1\t1\t8\nrun\tcores\tWall time [sec]\n1\t4\t5\n",
	} {
		for y, want := range map[string][2]float64{"": {2, 5}, "speedup": {2, 1.6}, "efficiency": {0.5, 0.4}} {
			f, notes, err := figureOf(Options{Y: y}, benchFile, file)
			require.NoError(t, err, file)
			require.Empty(t, notes, file)
			atFour := map[string]float64{}
			for _, c := range f.panels[0].curves {
				atFour[c.name] = c.points[1].y
			}
			require.InDelta(t, want[0], atFour["life-torus, 64x64, avx2"], 1e-9, file)
			require.InDelta(t, want[1], atFour["1.csv"], 1e-9, file)
		}
	}
}

func TestTimingsAreNotPooledOrScaledInSilence(t *testing.T) {
	require.Equal(t, "strong,size 8,,,1,1,2,3,1,f.csv\nstrong,size 9,,,1,1,1,7,,f.csv\n",
		pooledOf(t, Options{}, "size,threads,seconds\n8,1,2\n9,1,7\n8,1,4\n"))
	_, notes, err := figureOf(Options{}, "board,threads,time\n8,1,2\n9,1,7\n")
	require.NoError(t, err)
	require.Len(t, notes, 2)
	require.Contains(t, notes[0], "time is taken for seconds")
	require.Contains(t, notes[1], "averaged, whatever their board")
}

func TestTheIdealLineScalesTheFirstMeasurement(t *testing.T) {
	for _, c := range []struct {
		y, scaling string
		want       float64
	}{{"", "strong", 40}, {"seconds", "strong", 1}, {"seconds", "Weak", 4}} {
		f, _, err := figureOf(Options{Y: c.y}, strings.ReplaceAll(benchFile, "strong", c.scaling))
		require.NoError(t, err)
		line := f.panels[0].curves[1].points
		require.Equal(t, point{4, c.want, 0}, line[len(line)-1])
	}
}

func TestALogAxisSaysWhatItLeavesOut(t *testing.T) {
	f, notes, err := figureOf(Options{LogX: true, LogY: true}, seriesFile)
	require.NoError(t, err)
	require.Equal(t, []point{{1000, 0.25, 0}}, f.panels[0].curves[0].points)
	require.Equal(t, []string{"a log axis cannot show 0; points left out: 2"}, notes)

	var picture bytes.Buffer
	require.NoError(t, f.WritePNG(&picture))
	_, err = png.Decode(&picture)
	require.NoError(t, err)
}

func TestFaultsNameTheirLine(t *testing.T) {
	for file, want := range map[string]string{
		"a,b\n1,2\n":                      "0.csv: it has no header",
		seriesFile + "7,many,0.5\n":       "0.csv: line 5: population is",
		seriesFile + "7,1,1.5\n":          "line 5: density is",
		seriesFile + "7,1,234,0.5\n":      "line 5: the row has 4 fields",
		seriesFile + "7,1.000,0.5\n":      "thousands or a fraction",
		seriesFile + "7\n":                "line 5: the row has no population",
		"threads,time,elapsed\n1,2,3\n":   "line 1: both time and elapsed could be the seconds",
		"threads,seconds\n#REF!,2\n":      "line 2: threads is",
		"threads;ms\n1;5.000\n":           "thousands or a fraction",
		"threads,seconds\n1,0\n":          "line 2: a time of 0",
		"generation,population,density\n": "nothing to plot",
	} {
		_, _, err := figureOf(Options{}, file)
		require.ErrorContains(t, err, want)
	}
}

// Whatever is accepted makes a well-formed SVG.
func FuzzPlot(f *testing.F) {
	markup := strings.ReplaceAll(firstShard, "B3/S23,8", "</text>\x01\uffff,8")
	for _, file := range []string{seriesFile, firstShard, benchFile, meanSeriesFile, markup, "threads,time\n1,8\n"} {
		f.Add(file, false, false)
		f.Add(file, true, false)
		f.Add(file, true, true)
	}
	f.Fuzz(func(t *testing.T, file string, log, histogram bool) {
		opts := Options{LogX: log, LogY: log}
		if histogram {
			opts.Histogram = "settled_at"
		}
		figure, _, err := figureOf(opts, file)
		if err != nil {
			return
		}
		var svg bytes.Buffer
		require.NoError(t, figure.WriteSVG(&svg))
		for decoder := xml.NewDecoder(&svg); err == nil; {
			_, err = decoder.Token()
		}
		require.ErrorIs(t, err, io.EOF)
	})
}
