(** The [load] request: parses the sources, in place of any loaded before. *)

(** Runs after each successful load. *)
val on_loaded : (unit -> unit) -> unit

(** What the load depended on besides the sources' text. *)
val configuration : unit -> string
