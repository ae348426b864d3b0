package org.apache.spark.scheduler

/** Reaches private fields, whose names Scala sometimes prefixes with their class. */
private[scheduler] object Reflect {
  private def field(c: Class[_], name: String): java.lang.reflect.Field =
    c.getDeclaredFields.find(f => f.getName == name || f.getName.endsWith("$$" + name)) match {
      case Some(f) => f.setAccessible(true); f
      case None => field(c.getSuperclass, name)
    }
  def get[T](o: AnyRef, name: String): T = field(o.getClass, name).get(o).asInstanceOf[T]
  def set(o: AnyRef, name: String, value: AnyRef): Unit = field(o.getClass, name).set(o, value)
}
