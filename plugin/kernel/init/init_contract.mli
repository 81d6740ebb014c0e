(** What a function with no body, or one of libc, does about initialisation, as its contract tells. *)

open Cil_types

(** It reads through a pointer unless its contract only has it write there. *)
val summary : kernel_function -> Init_summary.t

(** All that it may read through the formal; [None] if the contract does not bound that. *)
val extent : kernel_function -> varinfo -> Init_claim.t list option

(** Outside libc, a cell that it assigns without reading, and whose value it promises something of, is written. *)
val promises : kernel_function -> Init_claim.t list

(** For a call of [memcpy] or its kin, the argument that it fills, if any, and the count of bytes. *)
val on_bytes : kernel_function -> exp list -> (exp option * exp) option

(** In bytes, of what a pointer leads to. *)
val cell_size : exp -> int option

(** Returns a block that is not initialised. *)
val is_allocator : kernel_function -> bool

(** Whether the function reads through this formal, which points to cells of this type. *)
val reads : kernel_function -> varinfo * typ -> bool
