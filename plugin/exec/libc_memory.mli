(** The functions of libc on blocks and strings. [text] names the function in a message. *)

open Datum

(** Each byte of a string that may come before its end, with the condition that it does. It reads at most [limit]. *)
val characters : Run_state.t -> text:string Lazy.t -> ?limit:Number.t -> scalar -> (Number.t * Number.t) list

(** Raises [Unsupported] if the text depends on an unknown. *)
val known_text : (Number.t * Number.t) list -> string

val text_at : Run_state.t -> text:string Lazy.t -> scalar -> string

(** Checks [count] bytes, and writes to each the value that is given for its index. *)
val fill : Run_state.t -> text:string Lazy.t -> scalar -> count:Number.t -> (int -> scalar) -> unit

(** Checks and writes one scalar. *)
val put : Run_state.t -> text:string Lazy.t -> scalar -> size:int -> scalar -> unit

val check : Run_state.t -> text:string Lazy.t -> writing:bool -> scalar -> count:Number.t -> unit

(** libc's description asks for these bytes, and the call may touch fewer. A run without them proves nothing. *)
val expect_room : Run_state.t -> writing:bool -> scalar -> count:Number.t -> unit

(** Those executions fail in which the two runs of bytes overlap. *)
val check_apart : Run_state.t -> text:string Lazy.t -> scalar * Number.t -> scalar * Number.t -> unit

val copy : Run_state.t -> text:string Lazy.t -> ?may_overlap:bool -> scalar -> scalar -> count:Number.t -> unit
val length : Run_state.t -> text:string Lazy.t -> ?limit:Number.t -> scalar -> Number.t

(** Copies [count] bytes, and ends the string after them. *)
val put_string : Run_state.t -> text:string Lazy.t -> scalar -> scalar -> count:Number.t -> unit

(** [None] for a function that is not one of them. *)
val call : Run_state.t -> string -> scalar list -> scalar option
