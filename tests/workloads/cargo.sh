mkdir src
printf '[package]\nname = "greeting"\nedition = "2021"\n' >Cargo.toml
echo 'fn main() { println!("hello from a crate"); }' >src/main.rs
cargo run --quiet --offline
