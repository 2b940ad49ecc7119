info=greeting-1.0.dist-info
mkdir greeting $info
echo 'def main(): print("hello from a wheel")' >greeting/__init__.py
printf 'Metadata-Version: 2.1\nName: greeting\nVersion: 1.0\n' >$info/METADATA
printf 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n' >$info/WHEEL
printf '[console_scripts]\ngreet = greeting:main\n' >$info/entry_points.txt
: >$info/RECORD
python3 -m zipfile --create greeting-1.0-py3-none-any.whl greeting $info
rm -r greeting $info

# Borrowing the system's pip saves unpacking and compiling another, which takes minutes under emulation.
python3 -m venv --without-pip --system-site-packages venv
venv/bin/python -m pip --isolated install --quiet --no-index --disable-pip-version-check ./*.whl
venv/bin/greet
