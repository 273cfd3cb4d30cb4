/-! ## The checker of defences

An entry of the table is one number. Its hexadecimal digits, from the right: the moves that it stops
(4); the counts of its answers, dead cells and pairs (3 each); the zone (a bit for each cell, rounded
up); the copies (2 for each cell); each answer (10); each dead cell (3); and each pair (6: two
cells, plus one). An answer is a reply (3: a cell plus one, or 0 for a pass), a symmetry (1) and the
number of a node (6). The dead cells are those that no answer avoids. -/

namespace Breaker

/-- In a defence for ever, a node stops any number of moves, whatever it declares. -/
@[irreducible] def endless : Bool := true

def zoneBits : Nat := (area + 3) / 4 * 4

def movesOf (entry : Nat) : Nat := Nat.land entry 0xffff
def answerCount (entry : Nat) : Nat := Nat.land (Nat.shiftRight entry 16) 0xfff
def deadCount (entry : Nat) : Nat := Nat.land (Nat.shiftRight entry 28) 0xfff
def pairCount (entry : Nat) : Nat := Nat.land (Nat.shiftRight entry 40) 0xfff
def zoneOf (entry : Nat) : Nat := Nat.land (Nat.shiftRight entry 52) (2 ^ area - 1)
def liveOf (entry : Nat) : Nat := Nat.land (Nat.shiftRight entry (52 + zoneBits)) (2 ^ layer - 1)
def answerOf (entry i : Nat) : Nat := Nat.shiftRight entry (Nat.add (52 + zoneBits + layer) (Nat.mul 40 i))
def deadOf (entry i : Nat) : Nat := Nat.shiftRight (answerOf entry (answerCount entry)) (Nat.mul 12 i)
def turnOf (answer : Nat) : Nat := Nat.land (Nat.shiftRight answer 12) 0xf
def nodeOf (answer : Nat) : Nat := Nat.land (Nat.shiftRight answer 16) 0xffffff

def Proved (entry : Nat) : Prop :=
  ∀ n, endless ∨ n ≤ movesOf entry → Stops n (game (liveOf entry) (zoneOf entry))

/-! ### Branches -/

def everyBelow (count : Nat) (set : Nat → Nat) : Nat :=
  Nat.rec (set 0) (fun i rest => Nat.land (set i) rest) count

theorem everyBelow_iff {count set i} (some : 0 < count) :
    (everyBelow count set).testBit i ↔ ∀ j < count, (set j).testBit i := by
  suffices (everyBelow count set).testBit i ↔ (set 0).testBit i ∧ ∀ j < count, (set j).testBit i by grind
  clear some
  induction count with
  | zero => exact ⟨(⟨·, nofun⟩), (·.1)⟩
  | succ n ih => rw [Nat.forall_lt_succ_right, ← and_assoc, ← ih, and_comm]; exact land_iff

def without (a b : Nat) : Nat := Nat.xor a (Nat.land a b)

theorem without_iff {a b i} : (without a b).testBit i ↔ a.testBit i ∧ ¬b.testBit i := by
  cases h : a.testBit i <;> simp [without, h]

def ofReply (answer : Nat) (set : Nat → Nat) : Nat :=
  Nat.rec 0 (fun c _ => set (Nat.mod c area)) (Nat.land answer 0xfff)

section
variable (mirrors : Mirrors) (table : Nat → Nat)

def answerLive (answer : Nat) : Nat :=
  Nat.lor (mirrors.orient Mirror.live (turnOf answer) (liveOf (table (nodeOf answer))))
    (ofReply answer through)

def answerZone (answer : Nat) : Nat :=
  Nat.lor (mirrors.orient (·.zone.apply) (turnOf answer) (zoneOf (table (nodeOf answer))))
    (ofReply answer (Nat.pow 2))

/-- An answer serves for any claim that takes none of its cells from a live copy. -/
theorem answer_sound {mirrors : Mirrors} {table answer n live zone claim} (sound : mirrors.Sound)
    (child : Stops n (game (liveOf (table (nodeOf answer))) (zoneOf (table (nodeOf answer)))))
    (fewer : ∀ i, live.testBit i → (answerLive mirrors table answer).testBit i)
    (more : ∀ c, (answerZone mirrors table answer).testBit c → zone.testBit c)
    (avoids : ∀ i, live.testBit i → claim < area → (through claim).testBit i →
      ¬(answerZone mirrors table answer).testBit claim) :
    ∃ reply, Stops n (after (game live zone) claim reply) := by
  replace child := Mirrors.orient_sound sound (turnOf answer) child
  simp only [answerLive, answerZone, lor_iff, ofReply] at fewer more avoids
  generalize Nat.land answer 0xfff = digits at *
  cases digits with
  | zero =>
    replace fewer i bit := (fewer i bit).resolve_right (Bool.eq_false_iff.1 (Nat.zero_testBit i))
    exact ⟨claim, child.mono fun _ ⟨_, ⟨i, bit, owned⟩, left⟩ => .self ⟨i, by grind, by grind⟩⟩
  | succ c =>
    have inside : Nat.mod c area < area := Nat.mod_lt _ area_pos
    simp only [pow_iff] at fewer more avoids
    generalize Nat.mod c area = reply at *
    refine ⟨reply, child.mono fun _ ⟨_, ⟨i, bit, owned⟩, left⟩ => .self ⟨i, ?_, by grind⟩⟩
    have := owned reply inside (more _ (.inr rfl))
    grind

def branchLive (entry : Nat) : Nat :=
  without (everyBelow (answerCount entry) fun i => answerLive mirrors table (answerOf entry i))
    (anyBelow (deadCount entry) fun i => through (cellAt (deadOf entry i)))

def branchZone (entry : Nat) : Nat :=
  anyBelow (answerCount entry) fun i => answerZone mirrors table (answerOf entry i)

def checkBranch (number entry : Nat) : Bool :=
  both (allBelow (answerCount entry) fun i =>
      both (Nat.ble (Nat.succ (nodeOf (answerOf entry i))) number)
        (Nat.ble (movesOf entry) (Nat.succ (movesOf (table (nodeOf (answerOf entry i)))))))
    (within (everyBelow (answerCount entry) fun i => answerZone mirrors table (answerOf entry i))
      (anyBelow (deadCount entry) fun i => Nat.pow 2 (cellAt (deadOf entry i))))

theorem checkBranch_sound {mirrors : Mirrors} {table number entry n} (sound : mirrors.Sound)
    (earlier : ∀ i < number, Proved (table i)) (some : 0 < answerCount entry)
    (checked : checkBranch mirrors table number entry) (few : endless ∨ n ≤ movesOf entry) :
    Stops n (game (branchLive mirrors table entry) (branchZone mirrors table entry)) := by
  simp only [checkBranch, both_iff, allBelow_iff, Nat.ble_eq, within_iff, everyBelow_iff some,
    anyBelow_iff, pow_iff] at checked
  refine Stops.fewer (n := n - 1 + 1) (fun claim => ?_) (by omega)
  have live {i} (bit : (branchLive mirrors table entry).testBit i) := without_iff.1 bit
  simp only [everyBelow_iff some, anyBelow_iff] at live
  have serves j (listed : j < answerCount entry) :=
    answer_sound (n := n - 1) (claim := claim) (zone := branchZone mirrors table entry) sound
      (earlier _ (checked.1 j listed).1 _ (few.imp_right fun _ => by have := (checked.1 j listed).2; omega))
      (fun i bit => (live bit).1 j listed) fun c bit => anyBelow_iff.2 ⟨j, listed, bit⟩
  by_cases dead : ∀ j < answerCount entry, (answerZone mirrors table (answerOf entry j)).testBit claim
  · obtain ⟨j, listed, same⟩ := checked.2 _ dead
    exact serves 0 some fun i bit _ holds _ => (live bit).2 ⟨j, listed, same ▸ holds⟩
  · obtain ⟨j, listed, avoids⟩ := Classical.not_forall.1 dead |>.imp fun _ => Classical.not_imp.1
    exact serves j listed fun _ _ _ _ => avoids

/-! ### Entries -/

/-- The entry declares no more than the rules give, counting included. -/
def checkDeclared (entry live zone : Nat) : Bool :=
  both (within zone (zoneOf entry))
    (Bool.rec (both (!endless) (within (liveOf entry)
      (Nat.lor live (large (zoneOf entry) (movesOf entry) % 2 ^ layer)))) true (within (liveOf entry) live))

/-- Adds the pairs one by one, and then compares with the declaration. The inner recursor turns a
pair into a literal, so that the kernel remembers its sets from one entry to the next. -/
def checkPairs (entry count : Nat) : (digits live zone : Nat) → Bool :=
  Nat.rec (fun _ => checkDeclared entry) (fun _ rest digits live zone =>
    Nat.rec false (fun pair _ => Bool.rec false
      (rest (Nat.shiftRight digits 24) (Nat.lor live (pairLive pair)) (Nat.lor zone (pairZone pair)))
      (Nat.beq (Nat.land zone (pairZone pair)) 0)) (Nat.land digits 0xffffff)) count

theorem checkPairs_sound {entry count digits live zone n} (checked : checkPairs entry count digits live zone)
    (few : endless ∨ n ≤ movesOf entry) (stops : Stops n (game live zone)) :
    Stops n (game (liveOf entry) (zoneOf entry)) := by
  induction count generalizing digits live zone with
  | succ count ih =>
    unfold checkPairs at checked ih
    dsimp only at checked
    generalize Nat.land digits 0xffffff = pair at checked
    cases pair with
    | zero => cases checked
    | succ pair => exact ih (both_iff.1 checked).2 (pair_sound stops (both_iff.1 checked).1)
  | zero =>
    obtain ⟨more, checked⟩ := both_iff.1 checked
    refine stops.embed id (fun _ _ => id) fun Y ⟨i, bit, owned⟩ => ?_
    have kept (bit : live.testBit i) : Won (game live zone) Y :=
      .self ⟨i, bit, fun c inside member => owned c inside (within_iff.1 more c member)⟩
    cases plain : within (liveOf entry) live <;> rw [plain] at checked
    case true => exact .inr (kept (within_iff.1 plain i bit))
    obtain ⟨bounded, counted⟩ := both_iff.1 checked
    refine (lor_iff.1 (within_iff.1 counted i bit)).symm.imp (fun bit others short => ?_) kept
    exact (large_sound bit).mono (fun c h => owned c h.1 h.2.1 h.2.2) others (by grind)

def checkEntry (number entry : Nat) : Bool :=
  Bool.rec (checkPairs entry (pairCount entry) (deadOf entry (deadCount entry)) 0 0)
    (both (checkBranch mirrors table number entry) (checkPairs entry (pairCount entry)
      (deadOf entry (deadCount entry)) (branchLive mirrors table entry) (branchZone mirrors table entry)))
    (Nat.ble 1 (answerCount entry))

theorem checkEntry_sound {mirrors : Mirrors} {table number entry} (sound : mirrors.Sound)
    (earlier : ∀ i < number, Proved (table i)) (checked : checkEntry mirrors table number entry) :
    Proved entry := by
  intro n few
  unfold checkEntry at checked
  cases kind : Nat.ble 1 (answerCount entry) <;> rw [kind] at checked
  · exact checkPairs_sound checked few (.nothing fun _ ⟨_, bit, _⟩ => by simp at bit)
  obtain ⟨branch, pairs⟩ := both_iff.1 checked
  exact checkPairs_sound pairs few (checkBranch_sound sound earlier (Nat.le_of_ble_eq_true kind) branch few)

def checkNodes (start count : Nat) : Bool :=
  allBelow count fun i => checkEntry mirrors table (Nat.add start i) (table (Nat.add start i))

structure ProvedBelow (count : Nat) : Prop where
  sound : mirrors.Sound
  nodes : ∀ i < count, Proved (table i)

end

/-- The table is checked a run at a time, so that the kernel can free its memory in between. -/
theorem ProvedBelow.run {mirrors table start} (earlier : ProvedBelow mirrors table start) (count)
    (checked : checkNodes mirrors table start count) : ProvedBelow mirrors table (start + count) := by
  induction count with
  | zero => exact earlier
  | succ n ih =>
    obtain ⟨last, others⟩ := both_iff.1 checked
    have ⟨sound, nodes⟩ := ih others
    exact ⟨sound, Nat.forall_lt_succ_right.2 ⟨nodes, checkEntry_sound sound nodes last⟩⟩

end Breaker
