//! Nilswap wins exactly when the tree has a perfect matching. Going up from the
//! leaves, a node that no child has taken must take its parent. O(N).

use std::io::{self, Read};

fn main() {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input).unwrap();
    let mut numbers = input.split_ascii_whitespace();
    let mut next = || numbers.next().unwrap().parse::<usize>().unwrap();

    let n = next();
    let mut neighbours = vec![Vec::new(); n];
    for _ in 1..n {
        let u = next() - 1;
        let v = next() - 1;
        neighbours[u].push(v);
        neighbours[v].push(u);
    }

    let mut parent = vec![0; n];
    let mut top_down = vec![0];
    for i in 0..n {
        let node = top_down[i];
        for &child in &neighbours[node] {
            if child != parent[node] {
                parent[child] = node;
                top_down.push(child);
            }
        }
    }

    let mut matched = vec![false; n];
    for &node in top_down[1..].iter().rev() {
        if !matched[node] && !matched[parent[node]] {
            matched[node] = true;
            matched[parent[node]] = true;
        }
    }
    let perfect = !matched.contains(&false);
    println!("{}", if perfect { "Nilswap" } else { "Ketani" });
}
