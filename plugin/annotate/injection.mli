(** Applies the server's journal to the AST of a worker. *)

type fit = {
  added : Ghost_code.added option;  (** none when the source has the same already *)
  function_place : Place.t option;
  place : Place.t option;
  anchor : Entry.anchor option;
  position : Anchors.position option;
  names : string list;  (** that a global annotation declares *)
}

(** Refuses at the first entry that does not apply. *)
val apply_all : Entry.t list -> unit

(** For each entry, where it applies or why it does not. *)
val fit : positions:bool -> Entry.t list -> (fit, string) result list
