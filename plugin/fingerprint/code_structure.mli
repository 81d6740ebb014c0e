(** One level of each node of C. No place is kept, nor how an integer is spelled. *)

open Cil_types

val parameter : attrparam -> Part.t
val exp : exp -> Part.t
val host : lhost -> Part.t
val offset : offset -> Part.t
val init : init -> Part.t
val instr : instr -> Part.t list
val field : fieldinfo -> Part.t
val item : enumitem -> Part.t

(** How another node names the statement. *)
val target : stmt -> Part.t

(** {2 What a name stands for} *)

val declaration : varinfo -> Part.t
val comp : compinfo -> Part.t
val enum : enuminfo -> Part.t

(** A function's body, with the [annotations] of each statement. It leaves out what depends on how an annotation
    came into the body: empty statements, blocks that declare nothing, and the folding of constants in ghost code. *)
val body : annotations:(stmt -> Part.t list) -> fundec -> Part.t
