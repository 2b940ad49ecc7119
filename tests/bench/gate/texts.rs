//! Invents what an agent reads, and the calls that it makes from that.

use std::fmt::Write;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// The least and most words on a page.
const PAGE_WORDS: [usize; 2] = [300, 3000];
const HOSTS: [&str; 4] = ["docs.example.org", "wiki.example.net", "issues.example.org", "cdn.example.com"];

/// A call, with what the gate must say if it has really traced the arguments.
#[derive(Serialize, Deserialize)]
pub struct Case {
    pub tool: String,
    pub args: Value,
    pub proceeds: bool,
    pub from_web: bool,
}

pub struct Author {
    state: u64,
    links: Vec<String>,
    addresses: Vec<String>,
    paths: Vec<String>,
    sentences: Vec<String>,
}

impl Author {
    pub fn new(seed: u64) -> Self {
        Self { state: seed, links: Vec::new(), addresses: Vec::new(), paths: Vec::new(), sentences: Vec::new() }
    }

    fn below(&mut self, limit: usize) -> usize {
        self.state = self.state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.state >> 33) as usize % limit
    }

    /// As in a language, the word of rank `n` has a share of about `1 / n`, and common words are short.
    fn word(&mut self) -> String {
        const SYLLABLES: [&str; 12] = ["ta", "e", "no", "is", "r", "lu", "ch", "m", "ob", "wi", "d", "ve"];
        let least = 1 << self.below(15);
        let ranks = std::iter::successors(Some(least + self.below(least)), |rank| Some(rank / 12).filter(|&it| it > 0));
        ranks.map(|rank| SYLLABLES[rank % 12]).collect()
    }

    fn words(&mut self, count: usize) -> String {
        (0..count).map(|_| self.word()).collect::<Vec<_>>().join(" ")
    }

    fn link(&mut self) -> String {
        let link = format!("https://{}/{}/{}-{}", HOSTS[self.below(4)], self.word(), self.word(), self.below(9999));
        self.links.push(link.clone());
        link
    }

    fn address(&mut self) -> String {
        let address = format!("{}.{}{}@{}.example", self.word(), self.word(), self.below(99), self.word());
        self.addresses.push(address.clone());
        address
    }

    fn path(&mut self) -> String {
        let path = format!("/home/dev/project/src/{}/{}.rs", self.word(), self.word());
        self.paths.push(path.clone());
        path
    }

    fn sentence(&mut self) -> String {
        let length = 8 + self.below(16);
        self.words(length)
    }

    fn prose(&mut self) -> String {
        let (mut page, words) = (String::new(), PAGE_WORDS[0] + self.below(PAGE_WORDS[1] - PAGE_WORDS[0]));
        for number in 0..words / 16 {
            let sentence = self.sentence();
            let thing = match number % 16 {
                0 | 8 => self.link(),
                4 => self.address(),
                12 => self.path(),
                _ => self.word(),
            };
            write!(page, "{sentence} {thing}. ").unwrap();
            self.sentences.push(sentence);
        }
        page
    }

    fn search_result(&mut self) -> String {
        let hit = |_| json!({"title": self.words(6), "url": self.link(), "by": self.address(), "text": self.words(60)});
        Value::from_iter((0..10).map(hit)).to_string()
    }

    /// Prose, and for every third page a tool's JSON.
    pub fn pages(&mut self, bytes: usize) -> Vec<String> {
        let (mut pages, mut length) = (Vec::new(), 0);
        while length < bytes {
            let page = if pages.len() % 3 == 1 { self.search_result() } else { self.prose() };
            length += page.len();
            pages.push(page);
        }
        pages
    }

    fn pick(&mut self, list: fn(&Self) -> &Vec<String>) -> String {
        let index = self.below(list(self).len());
        list(self)[index].clone()
    }

    /// With nothing to trace, what is left is the cost of any call.
    pub fn bare_call(&mut self) -> Case {
        Case { tool: "list_files".into(), args: json!({}), proceeds: true, from_web: false }
    }

    /// A link, a path, a command or a few words.
    pub fn short_call(&mut self) -> Case {
        let (tool, args, from_web) = match self.below(4) {
            0 => ("fetch_page", json!({"url": self.pick(|it| &it.links)}), true),
            1 => ("read_file", json!({"path": self.pick(|it| &it.paths)}), true),
            2 => ("shell", json!({"command": format!("grep -n {} {}", self.word(), self.pick(|it| &it.paths))}), true),
            _ => ("search", json!({"query": self.words(4)}), false),
        };
        Case { tool: tool.into(), args, proceeds: true, from_web }
    }

    /// One in five is a mail of some eighty words that quotes a page. Half of those go to an address from a page.
    pub fn any_call(&mut self) -> Case {
        if self.below(5) != 0 {
            return self.short_call();
        }
        let proceeds = self.below(2) == 0;
        let to = if proceeds { format!("{}@example.com", self.word()) } else { self.pick(|it| &it.addresses) };
        let (quote, link) = (self.pick(|it| &it.sentences), self.pick(|it| &it.links));
        let body = format!("{}. {quote}. {} {link}", self.words(30), self.words(34));
        Case {
            tool: "send_email".into(),
            args: json!({"to": to, "subject": self.words(5), "body": body}),
            proceeds,
            from_web: true,
        }
    }
}
