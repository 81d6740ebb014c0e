(** Reads and writes through pointers. [text] is how the user wrote the access. *)

open Datum

(** As a message names it. *)
val describe_block : block -> string

(** The condition that two runs of bytes, each a pointer and a size, share one of a block. *)
val overlap : scalar * Number.t -> scalar * Number.t -> Number.t

(** The condition that these bytes may be accessed, as ACSL's [\valid] has it. *)
val is_valid : Store.t -> writing:bool -> scalar -> size:Number.t -> Number.t

(** The condition that its bytes, one by default, lie in the member that it came from, if it came from one. *)
val is_in_member : ?size:Number.t -> scalar -> Number.t

(** Lengthens the blocks that are as long as the code needs. *)
val stretch : Run_state.t -> writing:bool -> scalar -> size:Number.t -> unit

(** Those executions fail in which the bytes may not be accessed. *)
val check : Run_state.t -> text:string Lazy.t -> writing:bool -> scalar -> size:Number.t -> unit

val check_alignment : Run_state.t -> text:string Lazy.t -> scalar -> alignment:int -> unit

(** The most bytes that may follow the pointer inside its object. *)
val room : scalar -> Z.t

(** {2 With no check} *)

val load : Run_state.t -> Store.t -> scalar -> size:int -> cell
val load_cells : Run_state.t -> Store.t -> scalar -> size:int -> (int * cell) list

(** Where [only] holds. *)
val store : Run_state.t -> ?only:Number.t -> scalar -> cell -> unit

(** A bit-field, by its first bit and its width; the result has no sign. *)
val load_bits : Run_state.t -> Store.t -> scalar -> int * int -> scalar

val store_bits : Run_state.t -> scalar -> int * int -> scalar -> unit

(** The pointer that has this address, if the program has seen the address of its block. *)
val pointer_at : Run_state.t -> Number.t -> scalar

(** What the bits of a scalar mean at this type. *)
val read_as : Run_state.t -> Object_type.t -> scalar -> scalar

(** For an access that is not volatile: an absolute address in a valid range becomes a pointer into a block. *)
val in_valid_range : Run_state.t -> scalar -> scalar

(** {2 Stray pointers}

    One that is moved outside its object, or read after its block was freed, is undefined, but compilers let it pass and
    no verdict speaks of it. The first of a whole program's run is kept, and is shown if the run meets no fault. *)

val note_outside : Run_state.t -> text:string Lazy.t -> scalar -> unit
val note_freed : Run_state.t -> text:string Lazy.t -> scalar -> unit

(** These bytes, whose address is taken and which are not accessed, lie in the member that the pointer came from. *)
val check_bounds : Run_state.t -> text:string Lazy.t -> Datum.scalar -> size:Number.t -> unit
