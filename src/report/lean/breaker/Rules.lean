/-! ## Breaker's rules, for any winning sets -/

namespace Breaker

/-- A game is its winning sets. -/
abbrev Game (α : Type) := (α → Prop) → Prop

variable {α β : Type} {G H : Game α} {n m : Nat}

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
theorem Stops.embed [Nonempty α] {H : Game β} (f : α → β) (injective : ∀ x y, f x = f y → x = y)
    (stops : Stops n G) (covered : ∀ Y, H Y → AtLeast (n + 1) Y ∨ Won G fun x => Y (f x)) :
    Stops n H := by
  induction n generalizing G H with
  | zero =>
    rintro ⟨Y, wins, empty⟩
    refine (covered Y wins).elim (fun many => ?_) fun won => stops (won.mono fun _ => empty _)
    exact (many [] Nat.one_pos).elim fun x h => empty x h.1
  | succ n ih =>
    intro claim
    have source := Classical.epsilon_spec (p := fun x => f x = claim)
    obtain ⟨reply, stops⟩ := stops (Classical.epsilon fun x => f x = claim)
    refine ⟨f reply, ih stops fun Z ⟨Y, wins, left⟩ => (covered Y wins).imp ?_ fun won => .self ?_⟩
    · intro many others few
      obtain ⟨x, hx, new⟩ := many (claim :: others) (Nat.succ_lt_succ few)
      exact ⟨x, by grind⟩
    · exact won.mono fun x hx => (left _ hx).imp
        (fun same => injective _ _ (same.trans (source ⟨x, same⟩).symm)) (by grind)

variable [Nonempty α]

theorem Stops.mono (stops : Stops n G) (covered : ∀ Y, H Y → Won G Y) : Stops n H :=
  stops.embed id (fun _ _ => id) fun Y wins => .inr (covered Y wins)

omit [Nonempty α] in
theorem Stops.nothing (empty : ∀ X, ¬G X) : Stops n G := by
  induction n generalizing G with
  | zero => exact fun ⟨X, wins, _⟩ => empty X wins
  | succ n ih => exact fun claim => ⟨claim, ih fun _ ⟨X, wins, _⟩ => empty X wins⟩

theorem Stops.pred (stops : Stops (n + 1) G) : Stops n G := by
  induction n generalizing G with
  | zero =>
    obtain ⟨_, stops⟩ := stops Classical.ofNonempty
    exact fun won => stops (.self (won.mono nofun))
  | succ n ih => exact fun claim => (stops claim).imp fun _ => ih

theorem Stops.fewer (stops : Stops n G) (fewer : m ≤ n) : Stops m G := by
  induction fewer with
  | refl => exact stops
  | step _ ih => exact ih stops.pred

/-- Two games that share no cell: Breaker replies in the one where Maker has claimed. -/
theorem Stops.sum (Z : α → Prop) (inner : Stops n G) (outer : Stops n H) :
    Stops n fun Y => Won G (fun x => Y x ∧ Z x) ∨ Won H fun x => Y x ∧ ¬Z x := by
  induction n generalizing G H with
  | zero =>
    rintro ⟨Y, won | won, empty⟩
    · exact inner (won.mono fun x h => empty x h.1)
    · exact outer (won.mono fun x h => empty x h.1)
  | succ n ih =>
    intro claim
    by_cases inside : Z claim
    · obtain ⟨reply, inner⟩ := inner claim
      exact ⟨reply, (ih inner outer.pred).mono fun _ ⟨_, won, left⟩ => .self <|
        won.imp (fun won => .self (won.mono (by grind))) (·.mono (by grind))⟩
    · obtain ⟨reply, outer⟩ := outer claim
      exact ⟨reply, (ih inner.pred outer).mono fun _ ⟨_, won, left⟩ => .self <|
        won.imp (·.mono (by grind)) fun won => .self (won.mono (by grind))⟩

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
def threats (board : Cell → Prop) (maker breaker : List Cell) : Game Cell := fun Y =>
  ∃ turn ∈ symmetries, ∃ dx dy : Int, ∀ c ∈ shape, ∀ p, p = ((turn c).1 + dx, (turn c).2 + dy) →
    p ∈ maker ∨ Y p ∧ board p ∧ p ∉ breaker

theorem threats_mono {board board' maker maker' breaker breaker' Y Y'}
    (threat : threats board maker breaker Y)
    (more : ∀ p, p ∈ maker ∨ Y p ∧ board p ∧ p ∉ breaker → p ∈ maker' ∨ Y' p ∧ board' p ∧ p ∉ breaker') :
    threats board' maker' breaker' Y' :=
  have ⟨turn, member, dx, dy, copy⟩ := threat
  ⟨turn, member, dx, dy, fun c hc p same => more p (copy c hc p same)⟩

variable {board : Cell → Prop} {maker breaker : List Cell}

theorem Stops.smaller {large} (stops : Stops n (threats large maker breaker))
    (fits : ∀ c, board c → large c) : Stops n (threats board maker breaker) :=
  stops.mono fun _ threat => .self (threats_mono threat (by grind))

theorem Stops.blocked (stops : Stops n (threats board maker [])) (breaker) :
    Stops n (threats board maker breaker) :=
  stops.mono fun _ threat => .self (threats_mono threat (by grind))

theorem Stops.no_copy (stops : Stops n (threats board maker breaker)) : ¬HasCopy maker :=
  fun ⟨turn, member, dx, dy, copy⟩ => stops.fewer (Nat.zero_le n) <|
    .self ⟨turn, member, dx, dy, fun c hc _ same => .inl (same ▸ copy c hc)⟩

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
