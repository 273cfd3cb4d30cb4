/-! ## Breaker's rules, for any winning sets -/

namespace Breaker

/-- A game is its winning sets. -/
abbrev Game (α : Type) := (α → Prop) → Prop

variable {α β : Type} {G H K : Game α} {n m : Nat}

/-- The cells `owned` include a winning set. -/
def Won (G : Game α) (owned : α → Prop) : Prop := ∃ X, G X ∧ ∀ x, X x → owned x

theorem Won.mono {X Y} (won : Won G X) (more : ∀ x, X x → Y x) : Won G Y :=
  won.imp fun _ h => ⟨h.1, fun x hx => more x (h.2 x hx)⟩

theorem Won.self {X} (wins : G X) : Won G X := ⟨X, wins, fun _ => id⟩

/-- What is left of a game. A reply on the cell just claimed is a pass. -/
def after (G : Game α) (claim reply : α) : Game α :=
  fun Y => Won G fun x => x = claim ∨ Y x ∧ x ≠ reply

/-- Maker, who moves first, owns no winning set after `n` claims. -/
def Stops : Nat → Game α → Prop
  | 0, G => ¬Won G fun _ => False
  | n + 1, G => ∀ claim, ∃ reply, Stops n (after G claim reply)

/-- What is left of Breaker's own winning sets. -/
def gained (K : Game α) (claim reply : α) : Game α :=
  fun Y => Won K fun x => x ≠ claim ∧ (Y x ∨ x = reply)

/-- As `Stops`, except that Breaker may end the game by owning a set of `K` first. -/
def Holds : Nat → Game α → Game α → Prop
  | 0, G, _ => ¬Won G fun _ => False
  | n + 1, G, K => ∀ claim, ∃ reply, ¬Won G (· = claim) ∧ Won K (fun x => x ≠ claim ∧ x = reply) ∨
      Holds n (after G claim reply) (gained K claim reply)

theorem Stops.holds (stops : Stops n G) : Holds n G K := by
  induction n generalizing G K with
  | zero => exact stops
  | succ n ih => exact fun claim => (stops claim).imp fun _ => .inr ∘ ih

theorem Holds.stops (holds : Holds n G K) (empty : ∀ X, ¬K X) : Stops n G := by
  induction n generalizing G K with
  | zero => exact holds
  | succ n ih =>
    have lost {Y} : ¬Won K Y := fun ⟨X, wins, _⟩ => empty X wins
    exact fun claim => (holds claim).imp fun _ h => ih (h.resolve_left (lost ·.2)) fun _ => lost

def AtLeast (count : Nat) (Y : α → Prop) : Prop :=
  ∀ others : List α, others.length < count → ∃ x, Y x ∧ x ∉ others

theorem AtLeast.insert {X Y : α → Prop} {a} (many : AtLeast n X) (fresh : ¬X a) (added : Y a)
    (kept : ∀ x, X x → Y x) : AtLeast (n + 1) Y := by
  classical
  intro others few
  by_cases listed : a ∈ others
  · have := List.length_pos_of_mem listed
    obtain ⟨x, hx, new⟩ := many (others.erase a) (by rw [List.length_erase_of_mem listed]; omega)
    exact ⟨x, kept x hx, fun h => new ((List.mem_erase_of_ne fun (h : x = a) => fresh (h ▸ hx)).2 h)⟩
  · exact ⟨a, added, listed⟩

theorem AtLeast.of_list {cells : List α} (differ : cells.Nodup) : AtLeast cells.length (· ∈ cells) := by
  induction cells with
  | nil => nofun
  | cons a _ ih =>
    exact (ih (List.nodup_cons.1 differ).2).insert (List.nodup_cons.1 differ).1 (.head _) fun _ => .tail _

theorem AtLeast.mono {X Y : α → Prop} (many : AtLeast n X) (more : ∀ x, X x → Y x) : AtLeast n Y :=
  fun others few => (many others few).imp fun x => .imp_left (more x)

/-- Each winning set is too large to be claimed in time, or holds the image of one that is stopped. -/
theorem Holds.embed [Nonempty α] {H L : Game β} (f : α → β) (injective : ∀ x y, f x = f y → x = y)
    (holds : Holds n G K) (covered : ∀ Y, H Y → AtLeast (n + 1) Y ∨ Won G fun x => Y (f x))
    (builds : ∀ Y, Won K (fun x => Y (f x)) → Won L Y) : Holds n H L := by
  induction n generalizing G H K L with
  | zero =>
    rintro ⟨Y, wins, empty⟩
    refine (covered Y wins).elim (fun many => ?_) fun won => holds (won.mono fun _ => empty _)
    exact (many [] Nat.one_pos).elim fun x h => empty x h.1
  | succ n ih =>
    intro claim
    obtain ⟨source, only⟩ : ∃ source, ∀ x, f x = claim → x = source :=
      ⟨Classical.epsilon (f · = claim), fun x same =>
        injective _ _ (same.trans (Classical.epsilon_spec (p := (f · = claim)) ⟨x, same⟩).symm)⟩
    obtain ⟨reply, holds⟩ := holds source
    refine ⟨f reply, holds.imp (.imp (fun slow ⟨Y, wins, one⟩ => ?_)
      fun won => builds _ (won.mono (by grind)))
      fun holds => ih holds (fun Z ⟨Y, wins, left⟩ => (covered Y wins).imp ?_ fun won => .self ?_)
        fun Y ⟨_, won, owned⟩ => .self (builds _ (won.mono (by grind)))⟩
    · exact (covered Y wins).elim (fun many => (many [claim] (by simp)).elim (by grind))
        fun won => slow (won.mono fun x h => only x (one _ h))
    · intro many others few
      obtain ⟨x, hx, new⟩ := many (claim :: others) (Nat.succ_lt_succ few)
      exact ⟨x, by grind⟩
    · exact won.mono fun x hx => (left _ hx).imp (only x) (by grind)

variable [Nonempty α]

theorem Holds.mono {L} (holds : Holds n G K) (covered : ∀ Y, H Y → Won G Y)
    (builds : ∀ Y, Won K Y → Won L Y := by exact fun _ => id) : Holds n H L :=
  holds.embed id (fun _ _ => id) (fun Y wins => .inr (covered Y wins)) builds

theorem Stops.embed {H : Game β} (f : α → β) (injective : ∀ x y, f x = f y → x = y)
    (stops : Stops n G) (covered : ∀ Y, H Y → AtLeast (n + 1) Y ∨ Won G fun x => Y (f x)) : Stops n H :=
  (stops.holds.embed (K := fun _ => False) (L := fun _ => False) f injective covered nofun).stops fun _ => id

theorem Stops.mono (stops : Stops n G) (covered : ∀ Y, H Y → Won G Y) : Stops n H :=
  stops.embed id (fun _ _ => id) fun Y wins => .inr (covered Y wins)

omit [Nonempty α] in
theorem Stops.nothing (empty : ∀ X, ¬G X) : Stops n G := by
  induction n generalizing G with
  | zero => exact fun ⟨X, wins, _⟩ => empty X wins
  | succ n ih => exact fun claim => ⟨claim, ih fun _ ⟨X, wins, _⟩ => empty X wins⟩

theorem Holds.fewer (holds : Holds n G K) (fewer : m ≤ n) : Holds m G K := by
  induction n generalizing m G K with
  | zero => exact Nat.le_zero.1 fewer ▸ holds
  | succ n ih =>
    cases m with
    | succ m => exact fun claim => (holds claim).imp fun _ => .imp_right (ih · (by omega))
    | zero =>
      obtain ⟨_, holds⟩ := holds Classical.ofNonempty
      exact fun won => holds.elim (·.1 (won.mono nofun)) (ih · (Nat.zero_le _) (.self (won.mono nofun)))

theorem Stops.fewer (stops : Stops n G) (fewer : m ≤ n) : Stops m G :=
  (stops.holds.fewer (K := fun _ => False) fewer).stops fun _ => id

/-- Two games that share no cell: Breaker replies in the one where Maker has claimed. -/
theorem Holds.sum (Z : α → Prop) (inner : Holds n G K) (outer : Stops n H)
    (needs : ∀ Y, Won K Y → Won K fun x => Y x ∧ Z x) :
    Holds n (fun Y => Won G (fun x => Y x ∧ Z x) ∨ Won H fun x => Y x ∧ ¬Z x) K := by
  induction n generalizing G H K with
  | zero =>
    rintro ⟨Y, won | won, empty⟩
    · exact inner (won.mono fun x h => empty x h.1)
    · exact outer (won.mono fun x h => empty x h.1)
  | succ n ih =>
    intro claim
    by_cases inside : Z claim
    · obtain ⟨reply, inner⟩ := inner claim
      refine ⟨reply, inner.imp (.imp_left fun slow ⟨Y, won, one⟩ => won.elim (slow <| ·.mono (by grind))
        (outer.fewer (Nat.zero_le _) <| ·.mono (by grind))) fun inner => ?_⟩
      exact (ih inner (outer.fewer (Nat.le_succ n))
        fun _ ⟨_, won, _⟩ => .self ((needs _ won).mono (by grind))).mono
        fun _ ⟨_, won, left⟩ => .self <| won.imp (fun won => .self (won.mono (by grind))) (·.mono (by grind))
    · obtain ⟨reply, outer⟩ := outer claim
      exact ⟨reply, .inr <| (ih (inner.fewer (Nat.le_succ n)) outer needs).mono
        (fun _ ⟨_, won, left⟩ => .self <| won.imp (·.mono (by grind)) fun won => .self (won.mono (by grind)))
        fun _ won => .self ((needs _ won).mono (by grind))⟩

theorem Stops.sum (Z : α → Prop) (inner : Stops n G) (outer : Stops n H) :
    Stops n fun Y => Won G (fun x => Y x ∧ Z x) ∨ Won H fun x => Y x ∧ ¬Z x :=
  (inner.holds.sum (K := fun _ => False) Z outer nofun).stops fun _ => id

omit [Nonempty α] in
theorem Stops.pair {a b : α} (two : a ≠ b) : Stops n fun Y => Y a ∧ Y b := by
  cases n with
  | zero => exact fun ⟨_, wins, empty⟩ => empty a wins.1
  | succ n =>
    intro claim
    by_cases first : claim = a
    · exact ⟨b, .nothing fun _ ⟨_, wins, left⟩ => by grind⟩
    · exact ⟨a, .nothing fun _ ⟨_, wins, left⟩ => by grind⟩

/-! ### The game on a board is such a game -/

/-- The sets of cells that would give Maker a copy. -/
def threats (board : Cell → Prop) (maker breaker : List Cell) : Game Cell := fun Y => ∃ shape ∈ shapes,
  ∃ turn ∈ symmetries, ∃ dx dy : Int, ∀ c ∈ shape, ∀ p, p = ((turn c).1 + dx, (turn c).2 + dy) →
    p ∈ maker ∨ Y p ∧ board p ∧ p ∉ breaker

/-- The sets of cells that would give Breaker a copy. -/
def builds (board : Cell → Prop) (maker breaker : List Cell) : Game Cell :=
  fun Y => threats board [] maker fun c => Y c ∨ c ∈ breaker

theorem threats_mono {board board' maker maker' breaker breaker' Y Y'}
    (threat : threats board maker breaker Y)
    (more : ∀ p, p ∈ maker ∨ Y p ∧ board p ∧ p ∉ breaker → p ∈ maker' ∨ Y' p ∧ board' p ∧ p ∉ breaker') :
    threats board' maker' breaker' Y' :=
  have ⟨shape, listed, turn, member, dx, dy, copy⟩ := threat
  ⟨shape, listed, turn, member, dx, dy, fun c hc p same => more p (copy c hc p same)⟩

variable {board : Cell → Prop} {maker breaker : List Cell}

theorem Stops.smaller {large} (stops : Stops n (threats large maker breaker))
    (fits : ∀ c, board c → large c) : Stops n (threats board maker breaker) :=
  stops.mono fun _ threat => .self (threats_mono threat (by grind))

theorem Stops.blocked (stops : Stops n (threats board maker [])) (breaker) :
    Stops n (threats board maker breaker) :=
  stops.mono fun _ threat => .self (threats_mono threat (by grind))

theorem Stops.no_copy (stops : Stops n (threats board maker breaker)) : ¬HasCopy maker :=
  fun ⟨shape, listed, turn, member, dx, dy, copy⟩ => stops.fewer (Nat.zero_le n) <|
    .self ⟨shape, listed, turn, member, dx, dy, fun c hc _ same => .inl (same ▸ copy c hc)⟩

/-- Where the reply that stops Maker is not free, any other will do. -/
theorem Stops.free_reply {reply} (stops : Stops n (threats board maker (reply :: breaker)))
    (room : ∃ other, Free board maker breaker other) :
    ∃ reply, Free board maker breaker reply ∧ Stops n (threats board maker (reply :: breaker)) := by
  by_cases free : Free board maker breaker reply
  · exact ⟨reply, free, stops⟩
  · exact room.imp fun _ other =>
      ⟨other, stops.mono fun _ threat => .self (threats_mono threat (by grind [Free]))⟩

theorem Stops.no_win (stops : Stops n (threats board maker breaker)) : ¬Wins board n maker breaker := by
  induction n generalizing maker breaker with
  | zero => exact id
  | succ n ih =>
    rintro ⟨claim, free, wins⟩
    obtain ⟨reply, stops⟩ := stops claim
    have stops : Stops n (threats board (claim :: maker) (reply :: breaker)) :=
      stops.mono fun _ threat => .self (.self (threats_mono threat (by grind [Free])))
    obtain ⟨room, wins⟩ := wins.resolve_left stops.no_copy
    obtain ⟨reply, free, stops⟩ := stops.free_reply room
    exact ih stops (wins reply free)

theorem Stops.maker_to_move (stops : Stops n (threats board maker breaker)) :
    ¬(HasCopy maker ∨ Wins board n maker breaker) := (·.elim stops.no_copy stops.no_win)

theorem Stops.breaker_to_move {reply} (stops : Stops n (threats board maker (reply :: breaker))) :
    ¬(HasCopy maker ∨ (∃ reply, Free board maker breaker reply) ∧
      ∀ reply, Free board maker breaker reply → Wins board n maker (reply :: breaker)) :=
  (·.elim stops.no_copy fun ⟨room, wins⟩ =>
    have ⟨reply, free, stops⟩ := stops.free_reply room
    stops.no_win (wins reply free))

theorem rectangle_shrinks {w h W H : Int} (narrower : w ≤ W) (lower : h ≤ H) :
    ∀ c, rectangle w h c → rectangle W H c := by
  grind [rectangle]

end Breaker
