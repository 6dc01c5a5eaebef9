//! One program of two files in each language. It reads a task and a number, does the task and prints 3.
//!
//! The tasks: 2 recurses deeper than a default stack allows, 3 touches that many MiB, 4 asks for more memory
//! than any machine has, 5 crashes, and 6 goes through 1 GiB of short-lived memory.

pub struct Programs {
    /// The entry comes first.
    pub files: [(&'static str, &'static str); 2],
}

pub const RUST: Programs = Programs {
    files: [
        (
            "main.rs",
            r#"mod deep;
use std::hint::black_box;
fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let words: Vec<usize> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    match words[0] {
        2 => assert_eq!(deep::descend(1_000_000), 1_000_000),
        3 => drop(black_box(vec![1u8; words[1] << 20])),
        4 => drop(black_box(vec![1u8; 1 << 50])),
        5 => panic!("on purpose"),
        6 => (0..1 << 14).for_each(|_| drop(black_box(vec![1u8; 1 << 16]))),
        _ => {}
    }
    println!("3");
}"#,
        ),
        (
            "deep.rs",
            "pub fn descend(n: u32) -> u32 { if n == 0 { 0 } else { std::hint::black_box(descend(n - 1)) + 1 } }",
        ),
    ],
};

const C_DEEP: &str =
    "int descend(int n) { volatile int one = 1; return n ? descend(n - 1) + one : 0; }";

pub const C: Programs = Programs {
    files: [
        (
            "main.c",
            r#"#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int descend(int n);
char *volatile kept;
int main(void) {
    long task, number;
    scanf("%ld %ld", &task, &number);
    if (task == 2) descend(1000000);
    if (task == 3) memset(kept = malloc(number << 20), 1, number << 20);
    if (task == 4) for (;;) memset(kept = malloc(1 << 20), 1, 1 << 20);
    if (task == 5) abort();
    if (task == 6) for (int i = 0; i < 1 << 14; i++) memset(kept = malloc(1 << 16), 1, 1 << 16), free(kept);
    printf("%.0f\n", cbrt(27 + task / 100));
}"#,
        ),
        ("deep.c", C_DEEP),
    ],
};

pub const CPP: Programs = Programs {
    files: [
        (
            "main.cpp",
            r#"#include <cstdio>
#include <vector>
int descend(int n);
std::vector<char> kept;
int main() {
    long task, number;
    std::scanf("%ld %ld", &task, &number);
    if (task == 2) descend(1000000);
    if (task == 3) kept.assign(number << 20, 1);
    if (task == 4) kept.assign(1L << 50, 1);
    if (task == 5) kept.at(0) = 1;
    if (task == 6) for (int i = 0; i < 1 << 14; i++) kept = std::vector<char>(1 << 16, 1);
    std::puts("3");
}"#,
        ),
        ("deep.cpp", C_DEEP),
    ],
};

pub const PYTHON: Programs = Programs {
    files: [
        (
            "main.py",
            r#"import sys
from deep import descend
task, number = map(int, input().split())
if task == 2:
    sys.setrecursionlimit(10**6)
    descend(50_000)
if task == 3:
    kept = [b"x" * (2**20 + i) for i in range(number)]
if task == 4:
    kept = b"x" * 2**50
if task == 5:
    raise ValueError
if task == 6:
    for i in range(2**14):
        kept = [i] * 2**13
print(3)
"#,
        ),
        (
            "deep.py",
            "import functools\n@functools.lru_cache(None)\ndef descend(n):\n    return n and descend(n - 1) + 1\n",
        ),
    ],
};

pub const JAVA: Programs = Programs {
    files: [
        (
            "Main.java",
            r#"public class Main {
    static Object kept;
    public static void main(String[] args) {
        var input = new java.util.Scanner(System.in);
        int task = input.nextInt(), number = input.nextInt();
        if (task == 2) Deep.descend(1000000);
        if (task == 3) java.util.Arrays.fill(new byte[number << 20], (byte) 1);
        if (task == 4) kept = new long[1 << 27][1 << 20];
        if (task == 5) kept.toString();
        if (task == 6) for (int i = 0; i < 1 << 14; i++) kept = new byte[1 << 16];
        System.out.println("é".getBytes().length + 1);
    }
}"#,
        ),
        (
            "Deep.java",
            "class Deep { static int descend(int n) { return n == 0 ? 0 : descend(n - 1) + 1; } }",
        ),
    ],
};

pub const KOTLIN: Programs = Programs {
    files: [
        (
            "main.kt",
            r#"var kept: Any? = null
fun main() {
    val (task, number) = readLine()!!.split(" ").map { it.toInt() }
    if (task == 2) descend(1000000)
    if (task == 3) ByteArray(number shl 20).fill(1)
    if (task == 4) kept = Array(1 shl 27) { LongArray(1 shl 20) }
    if (task == 5) kept!!
    if (task == 6) repeat(1 shl 14) { kept = ByteArray(1 shl 16) }
    println(3)
}"#,
        ),
        (
            "deep.kt",
            "fun descend(n: Int): Int = if (n == 0) 0 else descend(n - 1) + 1",
        ),
    ],
};

pub const GO: Programs = Programs {
    files: [
        (
            "main.go",
            r#"package main
import ("bytes"; "fmt")
var kept []byte
func main() {
    var task, number int
    fmt.Scan(&task, &number)
    switch task {
    case 2: descend(1000000)
    case 3: kept = bytes.Repeat([]byte{1}, number << 20)
    case 4: for { kept = append(kept, bytes.Repeat([]byte{1}, 1 << 20)...) }
    case 5: kept[0] = 1
    case 6: for i := 0; i < 1 << 14; i++ { kept = bytes.Repeat([]byte{1}, 1 << 16) }
    }
    fmt.Println(3)
}"#,
        ),
        (
            "deep.go",
            "package main\nfunc descend(n int) int { if n == 0 { return 0 }; return descend(n-1) + 1 }",
        ),
    ],
};

pub const CSHARP: Programs = Programs {
    files: [
        (
            "Main.cs",
            r#"using System;
class Program {
    static byte[] kept;
    static void Main() {
        var words = Array.ConvertAll(Console.ReadLine().Split(' '), int.Parse);
        int task = words[0];
        if (task == 2) Deep.Descend(1000000);
        if (task == 3) { kept = new byte[words[1] << 20]; for (int i = 0; i < kept.Length; i += 512) kept[i] = 1; }
        if (task == 4) Console.WriteLine(new long[1 << 27, 1 << 20].Length);
        if (task == 5) kept[0] = 1;
        if (task == 6) for (int i = 0; i < 1 << 14; i++) (kept = new byte[1 << 16])[0] = 1;
        Console.WriteLine(new System.Numerics.BigInteger(3));
    }
}"#,
        ),
        (
            "Deep.cs",
            "class Deep { public static int Descend(int n) { return n == 0 ? 0 : Descend(n - 1) + 1; } }",
        ),
    ],
};

pub const JAVASCRIPT: Programs = Programs {
    files: [
        (
            "main.js",
            r#"const descend = require("./deep");
const [task, number] = require("fs").readFileSync("/dev/stdin", "utf8").split(" ").map(Number);
let kept = [];
if (task == 2) descend(1000000);
if (task == 3) kept = new Uint8Array(number << 20).fill(1);
if (task == 4) for (;;) kept.push(new Array(1 << 16).fill(1));
if (task == 5) throw new Error("on purpose");
if (task == 6) for (let i = 0; i < 1 << 14; i++) kept = new Array(1 << 13).fill(i);
console.log(3);
"#,
        ),
        (
            "deep.js",
            "module.exports = function descend(n) { return n && descend(n - 1) + 1; };",
        ),
    ],
};
