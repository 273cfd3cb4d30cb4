//! Breaker's checkpoint only grows, whatever the searches forget: each save adds their nodes to the file's.

use std::path::Path;

use super::Driver;
use super::checkpoint::Checkpoint;
use crate::certificate::{Defence, DefenceSyntax, Strategy};
use crate::common::fault::Fault;
use crate::grid::Size;
use crate::kernel::{Player, Position, Verdict};
use crate::search::Proof;

/// Past this share of the memory, only the finished proofs and the search's own nodes stay.
const ONE_PART_IN: usize = 8;

/// The nodes of a defence are for one box. On the plane, each question has a box of its own, so a
/// checkpoint keeps the nodes for any other box beside it, in a file such as `PATH.19x19`.
pub(super) struct DefenceCheckpoint<'a> {
    driver: &'a Driver<'a>,
    position: Position,
    /// The first is the file that the user has named.
    files: Vec<BoxFile<'a>>,
}

struct BoxFile<'a> {
    file: Checkpoint<'a>,
    /// The box that its name says, unless it is the first.
    other_box: Option<Size>,
    known: Option<DefenceSyntax>,
    /// What its last node proves, if anything.
    proved: Option<Verdict>,
}

impl<'a> DefenceCheckpoint<'a> {
    /// Also returns what the file holds.
    pub fn open(
        driver: &'a Driver<'a>,
        path: Option<&Path>,
        position: &Position,
    ) -> Result<(Self, Option<Defence>), Fault> {
        let (first, resumed) = BoxFile::open(driver, path, position)?;
        // A board too narrow for any copy has a defence of one cell.
        let is_other = |board: &Size| Some(*board) != position.board() && board.width * board.height > 1;
        if let Some((board, path)) = resumed.as_ref().and_then(Defence::board).filter(is_other).zip(path) {
            return Err(Checkpoint::refusal(path, &format!("is for the {board} board")));
        }
        Ok((Self { driver, position: position.clone(), files: vec![first] }, resumed))
    }

    pub fn named(&mut self) -> &mut Checkpoint<'a> {
        &mut self.files[0].file
    }

    /// The nodes that are known for a box.
    pub fn known(&mut self, size: Size) -> Result<Option<&DefenceSyntax>, Fault> {
        Ok(self.file_for(size)?.known.as_ref())
    }

    /// Adds a proof and the nodes of any searches, and saves them.
    pub fn save(&mut self, proof: Option<&Proof>, searched: &mut dyn Iterator<Item = DefenceSyntax>) {
        if self.named().path().is_none() {
            return;
        }
        let room = self.driver.limits.settings.memory_bytes / ONE_PART_IN;
        let mut added = Vec::new();
        if let Some((proof, defence)) = proof.and_then(|proof| Some((proof, proof.strategy.defence()?))) {
            // A proof in another box takes the first place if it says more, and the old nodes then go. Those for
            // the position's own board never do.
            let first = &mut self.files[0];
            let is_other_box = first.size().is_some_and(|size| {
                size != defence.syntax().header.size && Some(size) != self.position.board()
            });
            if is_other_box && first.proved.as_ref().is_some_and(|old| proof.strategy.proves(old)) {
                (first.known, first.file.marks.finished) = (None, Vec::new());
            }
            added.push(
                self.file_for(defence.syntax().header.size).map(|file| file.add_proof(&proof.strategy)),
            );
        }
        added
            .extend(searched.map(|nodes| self.file_for(nodes.header.size).map(|file| file.add(nodes, room))));
        for BoxFile { file, known, .. } in &mut self.files {
            known.iter().for_each(|known| file.save_defence(known));
        }
        if let Some(fault) = added.into_iter().find_map(Result::err) {
            self.driver.observer.warn(&format!("a part of the checkpoint was not saved: {fault}"));
            self.named().error = Some(fault);
        }
    }

    pub fn error(self) -> Option<Fault> {
        self.files.into_iter().find_map(|file| file.file.error)
    }

    fn file_for(&mut self, size: Size) -> Result<&mut BoxFile<'a>, Fault> {
        if let Some(index) = self.files.iter().position(|file| file.size().is_none_or(|own| own == size)) {
            return Ok(&mut self.files[index]);
        }
        let suffix = format!("{}x{}", size.width, size.height);
        let path = self.named().path().map(|path| path.with_added_extension(suffix));
        let (mut file, _) = BoxFile::open(self.driver, path.as_deref(), &self.position)?;
        if let Some(path) = path.filter(|_| file.size().is_some_and(|own| own != size)) {
            return Err(Checkpoint::refusal(&path, "is for another box"));
        }
        file.other_box = Some(size);
        Ok(self.files.push_mut(file))
    }
}

impl<'a> BoxFile<'a> {
    fn open(
        driver: &Driver<'a>,
        path: Option<&Path>,
        position: &Position,
    ) -> Result<(Self, Option<Defence>), Fault> {
        let (mut file, resumed) = Checkpoint::open(path, position.game(), Player::Breaker, driver.observer)?;
        let defence = resumed.as_ref().and_then(|input| input.strategy.defence()).cloned();
        let proved = resumed.and_then(|input| input.strategy.own_verdict());
        let (finished, count) =
            (&mut file.marks.finished, defence.as_ref().map_or(0, |old| old.last_node() + 1));
        finished.retain(|&node| node < count);
        let known = defence.as_ref().map(|defence| defence.syntax().clone());
        Ok((Self { file, known, proved, other_box: None }, defence))
    }

    fn size(&self) -> Option<Size> {
        self.known.as_ref().map(|known| known.header.size).or(self.other_box)
    }

    /// The file goes on ending in its old proof, unless the new one proves that too.
    fn add_proof(&mut self, proof: &Strategy) {
        let Some(new) = proof.defence().map(Defence::syntax) else { return };
        let old_end = self.end();
        let known = self.known.get_or_insert_with(|| DefenceSyntax::new(new.header.clone()));
        let mut end = *known.nodes.unite(&new.nodes).last().expect("a defence has a node");
        for node in old_end.into_iter().chain([end]) {
            if !self.file.marks.finished.contains(&node) {
                self.file.marks.finished.push(node);
            }
        }
        match old_end.zip(self.proved.as_ref()) {
            Some((old_end, old)) if !proof.proves(old) => end = old_end,
            _ => (known.header, self.proved) = (new.header.clone(), proof.own_verdict()),
        }
        known.nodes.end_in(end);
    }

    fn add(&mut self, new: DefenceSyntax, room: usize) {
        let mut end = self.end();
        let known = self.known.get_or_insert_with(|| DefenceSyntax::new(new.header.clone()));
        if known.nodes.bytes() > room {
            let finished = &mut self.file.marks.finished;
            known.nodes = known.nodes.needed_by(&mut Vec::from_iter(finished.iter_mut().chain(&mut end)));
        }
        known.nodes.unite(&new.nodes);
        match end {
            Some(end) => known.nodes.end_in(end),
            None => known.header = new.header,
        }
    }

    /// Its last node, if that is a proof.
    fn end(&self) -> Option<u32> {
        self.proved.as_ref().and(self.known.as_ref()).map(|known| known.nodes.len() as u32 - 1)
    }
}
