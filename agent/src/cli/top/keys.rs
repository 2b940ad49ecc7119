//! Reads keys from a terminal's bytes.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Letter(u8),
    Up,
    Down,
    PageUp,
    PageDown,
    Enter,
    Escape,
    Interrupt,
}

/// Drops what is pasted, and every sequence that it does not know, so that neither can press a key.
#[derive(Default)]
pub struct Decoder {
    /// An escape sequence so far, which may come in pieces.
    sequence: Vec<u8>,
    pasting: bool,
}

impl Decoder {
    fn byte(&mut self, byte: u8) -> Option<Key> {
        if byte == 0x03 {
            *self = Self::default();
            return Some(Key::Interrupt);
        }
        if byte == 0x1b {
            self.sequence = vec![byte];
            return None;
        }
        if self.sequence.is_empty() {
            return Some(match byte {
                b'\r' | b'\n' => Key::Enter,
                b'\t' => Key::Down,
                b' ' => Key::PageDown,
                _ => Key::Letter(byte),
            });
        }
        self.sequence.push(byte);
        let key = match &self.sequence[1..] {
            [b'[' | b'O'] | [b'[', .., 0x20..=0x3f] if self.sequence.len() < 32 => return None,
            b"[A" | b"OA" => Some(Key::Up),
            b"[B" | b"OB" => Some(Key::Down),
            b"[5~" => Some(Key::PageUp),
            b"[6~" => Some(Key::PageDown),
            bracket @ (b"[200~" | b"[201~") => {
                self.pasting = bracket == b"[200~";
                None
            }
            _ => None,
        };
        self.sequence.clear();
        key
    }

    /// `bytes` is what one read gave. The Escape key is an escape with nothing around it.
    pub fn keys(&mut self, bytes: &[u8]) -> Vec<Key> {
        if bytes == b"\x1b" && !self.pasting {
            return vec![Key::Escape];
        }
        bytes.iter().filter_map(|&byte| self.byte(byte).filter(|_| !self.pasting)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::{Decoder, Key};

    #[test]
    fn pasted_text_and_unknown_sequences_press_no_key_even_in_pieces() {
        let mut decoder = Decoder::default();
        let reads: [&[u8]; 5] = [b"\x1b[20", b"0~ky\r", b"\x1b[201~\x1b[1;2y\x1by\x1b[", b"Bq", b"\x1b"];
        let keys: Vec<_> = reads.into_iter().flat_map(|bytes| decoder.keys(bytes)).collect();
        assert_eq!(keys, [Key::Down, Key::Letter(b'q'), Key::Escape]);
    }
}
