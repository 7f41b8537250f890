"""A file with only CodeSignal's function is judged, as typed on the site and as published."""

import pytest
from in_process import judged, told
from support import need, need_toolchain

# Each is right on sample/1, where the click opens a 5 and no more.
ANSWER = "[[-1, -1, -1], [-1, 5, -1], [-1, -1, -1]]"
BRACES = ANSWER.replace("[", "{").replace("]", "}")
JAVA = (
    f"(boolean[][] f, int x, int y) {{ System.out.println(f[0][1]); return new int[][] {BRACES}; }}"
)
CPP = f"(std::vector<std::vector<bool>> &f, int x, int y) {{ cout << 1; return {BRACES}; }}"
FUNCTIONS = {
    "imports.java": f"// class A {{\nimport java.io.*;\nScanner s = new Scanner(System.in);"
    f"int[][] solution{JAVA}",
    "published.java": f"""package a.b; /* by System.in */
        public class Any {{ private static int[][] minesweeperClick{JAVA}
        public static void main(String[] a) {{ minesweeperClick(null, 0, 0); }} }}""",
    "demo.cpp": f"""#include <vector>
        std::vector<std::vector<int>> minesweeperClick{CPP}
        int main() {{ std::cout << "demo"; std::cin.get(); }}""",
    "class.cpp": f"bool access; class Solution {{ public: vector<vector<int>> solution{CPP} }};",
    "arrow.js": f"""'use strict'; const minesweeperClick = (f, x, y) => {ANSWER};
        console.log(minesweeperClick()); module.exports = minesweeperClick;""",
    "module.js": f"export default function solution(f, x, y) {{ return {ANSWER} }}",
    "old name.py": "from sys import stdin\ninput = stdin.readline\ndef helper(): input()\n"
    f"def minesweeperClick(f, x, y): print('debugging'); return {ANSWER}",
    "own names.py": f"def solution(f, x, y):\n def open(): return {ANSWER}\n return open()\n"
    "input = [[True]]\nprint(solution(input, 0, 0))",
    "class.py": f"class Solution:\n def solution(self, f, x, y): return {ANSWER}",
    "lambda.py": f"solution = lambda f, x, y: {ANSWER}",
    "names.c": """static int access, link;
    arr_arr_integer minesweeperClick(arr_arr_boolean field, int x, int y) {
        arr_arr_integer shown = alloc_arr_arr_integer(field.size);
        printf("debugging");
        for (int r = 0; r < field.size; r++) {
            shown.arr[r] = alloc_arr_integer(field.arr[r].size);
            for (int c = 0; c < field.arr[r].size; c++) shown.arr[r].arr[c] = -1;
        }
        shown.arr[x].arr[y] = 5;
        return shown;
    }""",
}
# These have the function too, but read the input themselves.
PROGRAMS = {
    "alias.py": "from sys import stdin as source\n"
    f"def solution(text): return {ANSWER}\nprint(solution(source.buffer.readline()))",
    "kept.py": f"import sys\ndef solution(t): return {ANSWER}\nsys.mine = sys.stdin\n"
    "print(solution(sys.mine))",
    "shadowed.py": f"def solution(input): return {ANSWER}\ninput = input()\nprint(solution(input))",
    "whole.js": f"const solution = (text) => {ANSWER};\n"
    "console.log(JSON.stringify(solution(require('fs').readFileSync(0))));",
    "whole.cpp": f'#include <iostream>\nvoid solution(int) {{ puts("{ANSWER}"); }}\n'
    "int main() { char c; std::cin.tie(0), std::cin >> c; solution(c); }",
    "whole.java": f'class A {{ static void solution(int c) {{ System.out.println("{ANSWER}"); }}\n'
    "public static void main(String[] a) throws Exception { solution(System.in.read()); } }",
}


@pytest.mark.parametrize("name", [*FUNCTIONS, *PROGRAMS])
@pytest.mark.usefixtures("no_second_build")
def test_a_driver_is_used_only_for_a_bare_function(name):
    need_toolchain(name)
    text = {**FUNCTIONS, **PROGRAMS}[name]
    report = judged(name, text, "click", ["sample/1", "sample/2"], hints=name == "demo.cpp")
    assert [result.verdict for result in report.results] == ["AC", "WA"], report.compile_error
    assert report.has_driver == (name in FUNCTIONS)
    assert "warning" not in [hint.kind for hint in report.hints]


def test_a_wrapped_method_keeps_its_line_numbers():
    need("javac")
    text = "int[][] solution(boolean[][] f, int x, int y) {\n\nreturn new int[1][f[9].length];\n}"
    assert told(judged("a.java", text, "click")) == [("crash", 3)]


def test_the_c_driver_does_not_zero_new_arrays():
    text = """arr_arr_integer solution(arr_arr_boolean field, int x, int y) {
        volatile int *used = alloc_arr_integer(50).arr;
        used[40] = 7;
        free((int *)used);
        exit(((volatile int *)alloc_arr_integer(50).arr)[40]);
    }"""
    assert judged("a.c", text, "click", hints=False).shown.exit_code == 7
