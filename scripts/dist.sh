#!/bin/sh
# Builds the release archives, this platform's wheel and their checksums in dist/.
# Run it as `make dist`.
set -eu
version=${1:-devel}
ldflags=$2

rm -rf dist
mkdir dist
for os in linux darwin windows; do
	for arch in amd64 arm64; do
		name=life-torus-$version-$os-$arch
		mkdir -p "dist/$name/testdata"
		CGO_ENABLED=0 GOOS=$os GOARCH=$arch "$GO" build -trimpath -ldflags "-s -w $ldflags" -o "dist/$name/" ./cmd/life-torus
		cp -R LICENSE README.md docs bin/share "dist/$name/"
		cp testdata/*.* "dist/$name/testdata/"
		if [ $os = windows ]; then
			(cd dist && zip -qr "$name.zip" "$name")
		else
			tar -czf "dist/$name.tar.gz" -C dist "$name"
		fi
		rm -r "dist/$name"
	done
done

"${PYTHON:-python3}" -m pip wheel --quiet --disable-pip-version-check --no-deps --wheel-dir dist ./python

cd dist
if command -v sha256sum >/dev/null; then
	sha256sum life[-_]torus-* >SHA256SUMS
else
	shasum -a 256 life[-_]torus-* >SHA256SUMS
fi
ls
