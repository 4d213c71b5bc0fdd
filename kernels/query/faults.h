/* Counting faults and keeping the worst, with a result that does not depend on the order they come in. */
#pragma once

#include <conurb/validate.h>

void cnb_note_fault(cnb_faults *faults, cnb_fault fault);
void cnb_merge_faults(cnb_faults *into, const cnb_faults *from);
