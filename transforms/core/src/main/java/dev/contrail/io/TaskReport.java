package dev.contrail.io;

import java.io.Serializable;
import java.util.List;

/** The reports of a task's parts. */
record TaskReport(Task task, List<PartReport> parts) implements Serializable {}
