//! Bounds the memory that a message takes once it is parsed, which can be a hundred times its size.

use super::{Code, Failure};

const MAX_PARTS: usize = 1 << 21;
/// What a list and an object take, in plain values, even with one member.
const LIST: usize = 8;
const OBJECT: usize = 24;

/// Counts without parsing. What is not JSON is left for the parser to refuse.
pub fn check(line: &[u8]) -> Result<(), Failure> {
    if line.len() <= MAX_PARTS / OBJECT {
        return Ok(());
    }
    let (mut bytes, mut parts) = (line.iter(), 0);
    while let Some(byte) = bytes.next() {
        match byte {
            b',' | b':' => parts += 1,
            b'[' => parts += LIST,
            b'{' => parts += OBJECT,
            b'"' => {
                while bytes.find(|byte| matches!(byte, b'"' | b'\\')) == Some(&b'\\') {
                    bytes.next();
                }
            }
            _ => {}
        }
    }
    if parts > MAX_PARTS {
        return Err(Code::Limit.because(format!(
            "a message may have at most {MAX_PARTS} parts, where a list counts as {LIST} and an object as {OBJECT}: \
             send bulk data as text"
        )));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn structure_counts_and_the_same_in_a_string_does_not() {
        let objects = |count| format!("[{}{{}}]", "{},".repeat(count));
        assert!(check(objects(80_000).as_bytes()).is_ok());
        assert!(check(objects(90_000).as_bytes()).is_err());
        assert!(check(format!(r#"["\"{}"]"#, objects(90_000)).as_bytes()).is_ok());
        assert!(check(format!(r#"["\\", {}]"#, objects(90_000)).as_bytes()).is_err());
    }
}
