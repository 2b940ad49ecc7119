//! Turns fragments into points, by hashing or through an endpoint.

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::json;
use sinkwatch_api::reader::Endpoint;
use sinkwatch_engine::coreset::{Embedding, Fragment, HASHED};

use crate::endpoint::post;

/// Any server takes this, so if it fails the fault is not in a fragment.
const PROBE: &str = "sinkwatch";

pub struct Embedder<'a> {
    /// With the length of its vectors.
    endpoint: Option<(&'a Endpoint, usize)>,
    pulse: &'a dyn Fn(),
}

#[derive(Deserialize)]
struct Reply {
    data: Vec<Item>,
}

#[derive(Deserialize)]
struct Item {
    #[serde(default)]
    index: usize,
    embedding: Vec<f32>,
}

fn request(endpoint: &Endpoint, texts: &[&str]) -> Result<Vec<Embedding>> {
    let Reply { mut data } = post(endpoint, "embeddings", json!({"input": texts, "encoding_format": "float"}))?;
    ensure!(data.len() == texts.len(), "got {} vectors for {} texts", data.len(), texts.len());
    data.sort_by_key(|item| item.index);
    data.iter().map(|item| Embedding::of_values(&item.embedding).context("a vector is zero or too long")).collect()
}

impl<'a> Embedder<'a> {
    /// `pulse` is called before each step that may take long.
    pub fn reach(endpoint: Option<&'a Endpoint>, pulse: &'a dyn Fn()) -> Result<Self> {
        let probe = |endpoint| request(endpoint, &[PROBE]).map(|vectors| (endpoint, vectors[0].dimensions()));
        Ok(Self { endpoint: endpoint.map(probe).transpose()?, pulse })
    }

    pub fn space(&self) -> String {
        self.endpoint.map_or(HASHED.to_owned(), |(endpoint, length)| format!("{} ({length})", endpoint.model))
    }

    /// None for a fragment that a working server refuses, so that no text can hold up those behind it.
    pub fn embed(&self, fragments: &[Fragment]) -> Result<Vec<Option<Embedding>>> {
        let texts: Vec<_> = fragments.iter().map(|it| it.text.as_str()).collect();
        if let Ok(all) = self.attempt(&texts) {
            return Ok(all.into_iter().map(Some).collect());
        }
        self.attempt(&[PROBE])?;
        texts.into_iter().map(|text| self.alone(text)).collect()
    }

    fn alone(&self, text: &str) -> Result<Option<Embedding>> {
        // The likely reason is more tokens than a small model takes.
        let half = &text[..text.ceil_char_boundary(text.len() / 2)];
        match self.attempt(&[text]).or_else(|_| self.attempt(&[half])) {
            Ok(mut one) => Ok(one.pop()),
            Err(_) => self.attempt(&[PROBE]).map(|_| None),
        }
    }

    fn attempt(&self, texts: &[&str]) -> Result<Vec<Embedding>> {
        (self.pulse)();
        let Some((endpoint, length)) = self.endpoint else {
            return Ok(texts.iter().copied().map(Embedding::of_text).collect());
        };
        let vectors = request(endpoint, texts)?;
        ensure!(vectors.iter().all(|vector| vector.dimensions() == length), "the vectors differ in length");
        Ok(vectors)
    }
}
