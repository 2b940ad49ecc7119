cat >pool.py <<'PYTHON'
import multiprocessing


def square(number):
    return number * number


if __name__ == "__main__":
    with multiprocessing.Pool(2) as pool:
        print(pool.map(square, range(6)))
PYTHON
python3 pool.py
