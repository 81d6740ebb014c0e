(** Replaces WP's simplifications of comparisons with a shift, in code and in annotations. Its own take [x >> 1 <= 0]
    to mean [x <= 0], round a negative [x >> 1] towards zero, and hold that [x << 1] is never [x << 2]. *)

(** Call before goals are generated. *)
val install : unit -> unit
