(** The functions of libc on blocks and strings. [text] names the function in a message. *)

open Datum

(** Each byte of a string that may come before its end, with the condition that it does. It reads at most [limit]. *)
val characters : Run_state.t -> text:string Lazy.t -> ?limit:Number.t -> scalar -> (Number.t * Number.t) list

(** Raises [Unsupported] if the text depends on an unknown. *)
val text_at : Run_state.t -> text:string Lazy.t -> scalar -> string

(** Checks [count] bytes, and writes to each the value that is given for its index. *)
val fill : Run_state.t -> text:string Lazy.t -> scalar -> count:Number.t -> (int -> scalar) -> unit

(** [None] for a function that is not one of them. *)
val call : Run_state.t -> site:Cil_types.location -> string -> scalar list -> scalar option
