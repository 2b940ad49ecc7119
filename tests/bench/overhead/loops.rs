//! Loops over one operation. They run in a copy of this program, which is started as `bench loop NAME TIMES FOLDER`.

use std::fs::File;
use std::net::{TcpListener, TcpStream};
use std::process::Command;

pub const PROGRAM: &str = "/usr/bin/true";

/// The files that are opened in turn. They are many, so that no figure rests on judging one path again.
pub fn files(folder: &str) -> Vec<String> {
    (0..1000).map(|number| format!("{folder}/src/module{}/file{number}.c", number / 20)).collect()
}

/// False if the command line asks for something else.
pub fn run_if_asked(words: &[String]) -> bool {
    let [verb, name, times, folder] = words else { return false };
    if verb != "loop" {
        return false;
    }
    let times = times.parse().expect("a number of times");
    match name.as_str() {
        "open" => files(folder).iter().cycle().take(times).for_each(|path| drop(File::open(path).unwrap())),
        "write" => {
            let open = |path| drop(File::options().write(true).open(path).unwrap());
            files(folder).iter().cycle().take(times).for_each(open);
        }
        "null" => (0..times).for_each(|_| _ = std::os::unix::process::parent_id()),
        "connect" => {
            let listener = TcpListener::bind("127.0.0.1:0").unwrap();
            let address = listener.local_addr().unwrap();
            for _ in 0..times {
                let _client = TcpStream::connect(address).unwrap();
                // The server closes first, so that the client's port is free again at once.
                drop(listener.accept().unwrap());
            }
        }
        "exec" => (0..times).for_each(|_| assert!(Command::new(PROGRAM).status().unwrap().success())),
        _ => panic!("there is no loop named {name}"),
    }
    true
}
