(** The [eva_question] request, which a resident Eva answers: values at a point,
    and the calls that it saw. [reaches] tells beforehand, from the text alone,
    whether an entry point is worth a run. *)
