//! The stopped thread, as seen from outside: its memory and its descriptors.

use std::cell::RefCell;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::os::fd::OwnedFd;

use rustix::fs::{Mode, OFlags};
use rustix::io::{Errno, Result};
use sinkwatch_common::syscall::Abi;

use super::shortcuts::Shortcuts;
use crate::sys::process::read_memory;

/// The smallest that there is. Larger pages are read in parts.
const PAGE: u64 = 4096;
const PATH_MAX: usize = 4096;
const MAX_PAGES: usize = 512;

pub struct Tracee<'a> {
    pub tid: u32,
    pub abi: Abi,
    pub shortcuts: Option<&'a Shortcuts>,
    /// Arguments lie close together, and a system call for each would be slow.
    pages: RefCell<HashMap<u64, Vec<u8>>>,
}

impl<'a> Tracee<'a> {
    pub fn new(tid: u32, abi: Abi, shortcuts: Option<&'a Shortcuts>) -> Self {
        Self { tid, abi, shortcuts, pages: RefCell::default() }
    }

    /// Shows `visit` the bytes from `address` to the end of its page.
    fn peek<T>(&self, address: u64, visit: impl FnOnce(&[u8]) -> T) -> Result<T> {
        let mut pages = self.pages.borrow_mut();
        if pages.len() > MAX_PAGES {
            pages.clear();
        }
        let page = match pages.entry(address - address % PAGE) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let mut page = vec![0; 4096];
                read_memory(self.tid, *entry.key(), &mut page).map_err(|_| Errno::FAULT)?;
                entry.insert(page)
            }
        };
        Ok(visit(&page[(address % PAGE) as usize..]))
    }

    pub fn bytes(&self, address: u64, len: usize) -> Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(len);
        while bytes.len() < len {
            let next = address.wrapping_add(bytes.len() as u64);
            self.peek(next, |page| bytes.extend(page.iter().take(len - bytes.len())))?;
        }
        Ok(bytes)
    }

    /// A little-endian number of `width` bytes.
    pub fn number(&self, address: u64, width: usize) -> Result<u64> {
        Ok(self.bytes(address, width)?.iter().rfold(0, |number, &byte| number << 8 | u64::from(byte)))
    }

    /// An element of an array of pointers or longs.
    pub fn word(&self, array: u64, index: usize) -> Result<u64> {
        self.number(array.wrapping_add((index * self.abi.width()) as u64), self.abi.width())
    }

    /// Without its NUL, with which it must fit in `limit` bytes.
    pub fn string(&self, address: u64, limit: usize) -> Result<Vec<u8>> {
        let mut string = Vec::new();
        loop {
            let ended = self.peek(address.wrapping_add(string.len() as u64), |page| {
                let end = page.iter().position(|&byte| byte == 0);
                string.extend(&page[..end.unwrap_or(page.len())]);
                end.is_some()
            })?;
            if string.len() >= limit {
                return Err(Errno::NAMETOOLONG);
            }
            if ended {
                return Ok(string);
            }
        }
    }

    /// Like [`Self::string`]. Nearly every path is short, and a call has too few of them for its page to be worth keeping.
    pub fn path(&self, address: u64) -> Result<Vec<u8>> {
        let mut start = [0; 256];
        let room = start.len().min(4096 - (address % PAGE) as usize);
        let read = read_memory(self.tid, address, &mut start[..room]).map_err(|_| Errno::FAULT)?;
        let end = start[..read].iter().position(|&byte| byte == 0);
        end.map_or_else(|| self.string(address, PATH_MAX), |end| Ok(start[..end].to_vec()))
    }

    fn link(&self, name: &str) -> Result<OwnedFd> {
        rustix::fs::open(format!("/proc/{}/{name}", self.tid), OFlags::PATH | OFlags::CLOEXEC, Mode::empty())
    }

    pub fn root(&self) -> Result<OwnedFd> {
        self.link("root")
    }

    /// What `fd` is open on, or the working folder for `AT_FDCWD`.
    pub fn descriptor(&self, fd: i32) -> Result<OwnedFd> {
        if fd == libc::AT_FDCWD { self.link("cwd") } else { self.link(&format!("fd/{fd}")) }
    }
}
